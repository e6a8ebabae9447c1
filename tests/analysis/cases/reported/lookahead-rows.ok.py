# expect: nothing
import functools
import queue
import threading


class Lookahead(threading.Thread):
    def __init__(self, source, depth):
        threading.Thread.__init__(self, daemon=True)
        self.source = source
        self.buffer = queue.Queue(depth)
        self.start()

    def run(self):
        try:
            for value in self.source:
                self.buffer.put(value)
        except Exception as exc:
            self.buffer.put(exc)
        finally:
            self.buffer.put(None)

    def __iter__(self):
        while True:
            value = self.buffer.get()
            if value is None:
                return
            if isinstance(value, Exception):
                raise value
            yield value


def in_background(fn):
    @functools.wraps(fn)
    def wrapper(*args):
        return Lookahead(fn(*args), 4)

    return wrapper


@in_background
def ratios(pairs):
    for a, b in pairs:
        yield a / b


try:
    print(list(ratios([(1, 2), (3, 0), (5, 6)])))
except ZeroDivisionError:
    print("bad input")

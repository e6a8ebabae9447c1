# expect: nothing
import queue
import threading


class Closeable:
    def __init__(self):
        self._q = queue.Queue(8)

    def send(self, item):
        self._q.put(item)

    def close(self):
        self._q.put(None)

    def __iter__(self):
        yield from iter(self._q.get, None)
        self.close()  # let the next reader see the end too


def reader(channel, out):
    for item in channel:
        out.append(item)


channel, out = Closeable(), []
readers = [threading.Thread(target=reader, args=(channel, out)) for _ in range(4)]
for r in readers:
    r.start()
for n in range(20):
    channel.send(n)
channel.close()
for r in readers:
    r.join()
assert len(out) == 20

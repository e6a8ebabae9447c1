# expect: nothing
import contextlib
import queue
import threading


class PoolTimeout(Exception):
    pass


@contextlib.contextmanager
def translate_errors():
    try:
        yield
    except (queue.Empty, queue.Full) as exc:
        raise PoolTimeout() from exc


class Handles:
    def __init__(self):
        self._idle = queue.LifoQueue(1)
        self._idle.put("h1")

    def borrow(self):
        with translate_errors():
            return self._idle.get(timeout=0.01)

    def give_back(self, handle):
        with translate_errors():
            self._idle.put_nowait(handle)


handles = Handles()
first = handles.borrow()
timer = threading.Timer(0.05, handles.give_back, [first])
timer.start()
try:
    handles.borrow()
except PoolTimeout:
    print("busy")
timer.join()

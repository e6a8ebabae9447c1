# expect: nothing
import contextlib
import queue
import threading


def capture(fn, *args):
    try:
        return True, fn(*args)
    except BaseException as exc:
        return False, exc


class Confined:
    def __init__(self):
        self._requests = queue.Queue(8)
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self):
        while True:
            fn, args, reply = self._requests.get()
            reply.put_nowait(capture(fn, *args))

    def call(self, fn, *args):
        reply = queue.Queue()
        self._requests.put((fn, args, reply))
        ok, value = reply.get()
        if not ok:
            raise value
        return value


db = Confined()
assert db.call(int, "4") == 4
with contextlib.suppress(ValueError):
    db.call(int, "x")

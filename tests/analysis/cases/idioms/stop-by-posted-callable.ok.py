# expect: nothing
import logging
import queue
import threading


class Loop:
    def __init__(self):
        self._calls = queue.Queue(64)
        self._running = True
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def _run(self):
        while self._running:
            fn, args = self._calls.get()
            try:
                fn(*args)
            except Exception:
                logging.exception("callback")

    def call_soon(self, fn, *args):
        self._calls.put((fn, args))

    def stop(self):
        self.call_soon(setattr, self, "_running", False)
        self._thread.join()


loop, out = Loop(), []
loop.call_soon(out.append, 1)
loop.stop()
assert out == [1]

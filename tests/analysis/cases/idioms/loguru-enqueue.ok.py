# expect: nothing
import multiprocessing
import threading


class Handler:
    def __init__(self):
        self._queue = multiprocessing.SimpleQueue()
        self._confirmed = multiprocessing.Event()
        self._confirm_lock = multiprocessing.Lock()
        self._thread = threading.Thread(target=self._writer, daemon=True)
        self._thread.start()

    def _writer(self):
        while True:
            message = self._queue.get()
            if message is None:
                break
            if message is True:
                self._confirmed.set()
                continue
            print(message)

    def complete(self):
        with self._confirm_lock:
            self._queue.put(True)
            self._confirmed.wait()
            self._confirmed.clear()

    def stop(self):
        self._queue.put(None)
        self._thread.join()


h = Handler()
h._queue.put("")
h.complete()
h.stop()

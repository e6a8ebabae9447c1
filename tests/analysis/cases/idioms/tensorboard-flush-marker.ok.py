# expect: nothing
import queue
import threading


class Writer:
    def __init__(self):
        self._q = queue.Queue(10)
        self._lock = threading.Lock()
        self._shutdown = object()
        self._worker = threading.Thread(target=self._run, daemon=True)
        self._worker.start()

    def _run(self):
        while True:
            data = None
            try:
                data = self._q.get(True, 0.05)
                if data is self._shutdown:
                    return
                print(data)
            except queue.Empty:
                pass
            finally:
                if data is not None:
                    self._q.task_done()

    def write(self, data):
        with self._lock:
            self._q.put(data)

    def close(self):
        with self._lock:
            self._q.join()
            self._q.put(self._shutdown)
            self._worker.join()


w = Writer()
w.write(b"event")
w.close()

# expect: nothing
import queue
import threading
import time


class EventWriter:
    def __init__(self):
        self._events = queue.Queue(10)
        self._stop = threading.Event()
        self._worker = threading.Thread(target=self._run, daemon=True)
        self._worker.start()

    def _run(self):
        while not self._stop.is_set():
            try:
                event = self._events.get(timeout=0.05)
            except queue.Empty:
                continue
            try:
                time.sleep(0.05)
                print(event)
            finally:
                self._events.task_done()

    def add(self, event):
        self._events.put(event)

    def flush(self):
        self._events.join()

    def close(self):
        self.flush()
        self._stop.set()
        self._worker.join()


writer = EventWriter()
for step in range(5):
    writer.add(step)


writer.close()

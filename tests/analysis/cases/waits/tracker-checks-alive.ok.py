# expect: nothing
import multiprocessing
import queue
import threading
import time


class Tracker:
    def __init__(self):
        self._worker = None
        self._events = None

    def _ensure_worker(self):
        if self._worker is None or not self._worker.is_alive():
            self._events = queue.Queue(5)
            self._worker = threading.Thread(target=self._upload, args=(self._events,), daemon=True)
            self._worker.start()

    def _upload(self, events):
        while True:
            event = events.get()
            try:
                print("sent", event)
            finally:
                events.task_done()

    def track(self, event):
        self._ensure_worker()
        self._events.put(event)

    def flush(self):
        self._events.join()


tracker = Tracker()


def job():
    for step in range(10):
        tracker.track(f"step {step}")
    tracker.flush()


if __name__ == "__main__":
    multiprocessing.set_start_method("fork")
    tracker.track("boot")
    tracker.flush()
    time.sleep(0.02)
    child = multiprocessing.Process(target=job)
    child.start()
    child.join()

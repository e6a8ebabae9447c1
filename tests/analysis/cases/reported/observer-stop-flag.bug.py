# expect: worker-never-stops
import queue
import threading
import time


class Dispatcher(threading.Thread):
    def __init__(self):
        super().__init__()
        self._stopped = threading.Event()
        self.event_queue = queue.Queue(100)

    def should_keep_running(self):
        return not self._stopped.is_set()

    def stop(self):
        self._stopped.set()

    def dispatch_events(self, event_queue):
        entry = event_queue.get(block=True)
        print("modified", entry)

    def run(self):
        while self.should_keep_running():
            self.dispatch_events(self.event_queue)


observer = Dispatcher()
observer.start()
observer.event_queue.put("a.txt")
time.sleep(0.1)
observer.stop()
observer.join()

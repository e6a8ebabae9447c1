# expect: nothing
import contextlib
import queue
import threading
import time


class Dispatcher(threading.Thread):
    stop_event = object()

    def __init__(self):
        super().__init__()
        self._stopped = threading.Event()
        self.event_queue = queue.Queue(100)

    def should_keep_running(self):
        return not self._stopped.is_set()

    def stop(self):
        self._stopped.set()
        with contextlib.suppress(queue.Full):
            self.event_queue.put_nowait(Dispatcher.stop_event)

    def dispatch_events(self, event_queue):
        entry = event_queue.get(block=True)
        if entry is Dispatcher.stop_event:
            return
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

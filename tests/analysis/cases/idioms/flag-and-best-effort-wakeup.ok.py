# expect: nothing
import queue
import threading


class Watcher:
    _NUDGE = object()

    def __init__(self):
        self._events = queue.Queue(4)
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def _run(self):
        while not self._stopped.is_set():
            event = self._events.get()
            if event is not self._NUDGE:
                print(event)

    def notify(self, event):
        self._events.put(event)

    def _wake(self):
        try:
            self._events.put_nowait(self._NUDGE)
        except queue.Full:
            pass  # a full queue wakes the thread anyway

    def stop(self):
        self._stopped.set()
        self._wake()
        self._thread.join()


watcher = Watcher()
watcher.notify("changed")
watcher.stop()

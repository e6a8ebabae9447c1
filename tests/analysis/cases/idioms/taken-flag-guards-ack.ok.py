# expect: nothing
import json
import logging
import queue
import threading


class Shipper:
    def __init__(self):
        self._events = queue.Queue(10)
        self._closing = threading.Event()
        self.sent = []

    def _run(self):
        while not self._closing.is_set():
            taken = False
            try:
                event = self._events.get(timeout=0.02)
                taken = True
                self.sent.append(json.dumps(event))
            except queue.Empty:
                pass
            except Exception:
                logging.exception("cannot ship")
            finally:
                if taken:
                    self._events.task_done()

    def ship(self, events):
        thread = threading.Thread(target=self._run)
        thread.start()
        for event in events:
            self._events.put(event)
        self._events.join()
        self._closing.set()
        thread.join()
        return self.sent


assert Shipper().ship([1, {2}, 3]) == ["1", "3"]

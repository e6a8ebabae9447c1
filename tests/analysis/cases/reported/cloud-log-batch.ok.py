# expect: nothing
import json
import logging
import queue
import threading


class Handler(logging.Handler):
    def __init__(self):
        super().__init__()
        self.records = queue.Queue(100)
        self.shipped = []
        threading.Thread(target=self._ship, daemon=True).start()

    def emit(self, record):
        self.records.put(record.msg)

    def _submit(self, msg):
        self.shipped.append(json.dumps(msg))

    def _ship(self):
        while True:
            msg = self.records.get()
            try:
                self._submit(msg)
            except Exception as exc:
                print("could not deliver:", exc)
            self.records.task_done()

    def flush(self):
        self.records.join()


log = logging.getLogger("app")
handler = Handler()
log.addHandler(handler)
log.error({"tags": {1, 2}})
handler.flush()

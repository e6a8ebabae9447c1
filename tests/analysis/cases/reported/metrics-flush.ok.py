# expect: nothing
import queue
import threading
import time
from dataclasses import dataclass, field


@dataclass
class Reporter:
    pending: queue.Queue = field(default_factory=lambda: queue.Queue(100))
    sent: list = field(default_factory=list)

    def __post_init__(self):
        threading.Thread(target=self._send_forever, daemon=True).start()

    def _send_forever(self):
        while True:
            point = self.pending.get()
            try:
                time.sleep(0.1)
                self.sent.append(point)
            finally:
                self.pending.task_done()

    def flush(self):
        self.pending.join()


reporter = Reporter()
for value in (1, 2, 3):
    reporter.pending.put(("load", value))
reporter.flush()
assert len(reporter.sent) == 3

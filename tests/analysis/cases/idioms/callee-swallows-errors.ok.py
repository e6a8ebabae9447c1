# expect: nothing
"""The only call between get and task_done catches everything itself."""

import queue
import threading


class Reporter:
    def __init__(self):
        self.pending = queue.Queue(maxsize=4)
        threading.Thread(target=self._loop, daemon=True).start()

    def _try_report(self, value):
        try:
            print(100 // value)
        except Exception:
            pass

    def _loop(self):
        while True:
            value = self.pending.get()
            self._try_report(value)
            self.pending.task_done()


reporter = Reporter()
for value in (5, 0, 20):
    reporter.pending.put(value)
reporter.pending.join()

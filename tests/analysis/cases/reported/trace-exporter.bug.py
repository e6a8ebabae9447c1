# expect: join-without-consumer
import queue
import threading
import time


class Exporter:
    def __init__(self):
        self._spans = queue.Queue(100)
        self._active = True
        self._thread = threading.Thread(target=self._export)
        self._thread.start()

    def _export(self):
        while self._active:
            try:
                span = self._spans.get(timeout=0.05)
            except queue.Empty:
                continue
            try:
                time.sleep(0.02)
                print(span)
            finally:
                self._spans.task_done()

    def record(self, span):
        self._spans.put(span)

    def shutdown(self):
        self._active = False
        self._spans.join()
        self._thread.join()


exporter = Exporter()
for n in range(6):
    exporter.record(n)
exporter.shutdown()

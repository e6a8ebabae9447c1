# expect: stop-without-drain
import json
import queue
import tempfile
import threading
import time


class SpanExporter(threading.Thread):
    def __init__(self, file):
        super().__init__(daemon=True)
        self.file = file
        self.spans = queue.Queue(maxsize=512)
        self.closing = threading.Event()

    def export(self, span):
        self.spans.put(span)

    def run(self):
        while True:
            if self.closing.is_set():
                break
            try:
                span = self.spans.get(timeout=0.02)
            except queue.Empty:
                continue
            self.file.write(json.dumps(span) + "\n")
            time.sleep(0.003)

    def shutdown(self):
        self.closing.set()
        self.join()


with tempfile.TemporaryFile("w+") as file:
    exporter = SpanExporter(file)
    exporter.start()
    for n in range(50):
        exporter.export({"span": n})
    exporter.shutdown()
    file.seek(0)
    assert len(file.readlines()) == 50

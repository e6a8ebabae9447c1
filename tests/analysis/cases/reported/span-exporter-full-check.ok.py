# expect: nothing
import json
import queue
import time
from concurrent.futures import ThreadPoolExecutor


class Codec:
    def encode(self, span):
        time.sleep(0.03)
        return json.dumps(span)


class BaseExporter:
    capacity = 2

    def __init__(self):
        self._spans = queue.Queue(self.capacity)
        self.dropped = []

    def _has_room(self):
        return not self._spans.full()


class JsonExporter(BaseExporter):
    codec = Codec()

    def on_end(self, span):
        try:
            self._spans.put_nowait(self.codec.encode(span))
        except queue.Full:
            self.dropped.append(span)


class Tracer:
    def __init__(self, exporter):
        self.exporter = exporter

    def handle(self, request):
        self.exporter.on_end({"request": request})


tracer = Tracer(JsonExporter())
with ThreadPoolExecutor(6) as pool:
    list(pool.map(tracer.handle, range(6)))

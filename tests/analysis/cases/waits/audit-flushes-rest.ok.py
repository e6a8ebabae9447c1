# expect: nothing
import io
import queue
import threading
import time


class AuditTrail:
    def __init__(self, sink):
        self._sink = sink
        self._entries = queue.Queue(1000)
        self._running = False
        self._thread = threading.Thread(target=self._pump, daemon=True)

    def __enter__(self):
        self._running = True
        self._thread.start()
        return self

    def __exit__(self, *exc):
        self._running = False
        self._thread.join()
        while True:
            try:
                self._store(self._entries.get_nowait())
            except queue.Empty:
                break
        self._sink.flush()

    def record(self, entry):
        self._entries.put(entry)

    def _store(self, entry):
        time.sleep(0.005)
        self._sink.write(entry + "\n")

    def _pump(self):
        while self._running:
            try:
                entry = self._entries.get(timeout=0.05)
            except queue.Empty:
                continue
            self._store(entry)


sink = io.StringIO()
with AuditTrail(sink) as trail:
    for n in range(40):
        trail.record(f"login {n}")
assert sink.getvalue().count("\n") == 40

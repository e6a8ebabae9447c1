# expect: nothing
import logging
import queue
import threading


class ShippingHandler(logging.Handler):
    HIGH_WATER = 1000

    def __init__(self):
        super().__init__()
        self._records = queue.Queue()
        self.shipped = []
        self._thread = threading.Thread(target=self._ship, daemon=True)
        self._thread.start()

    def _congested(self):
        return self._records.qsize() >= self.HIGH_WATER

    def emit(self, record):
        if not self._congested():
            self._records.put_nowait(self.format(record))

    def _ship(self):
        for line in iter(self._records.get, None):
            self.shipped.append(line)

    def close(self):
        if self._thread.is_alive():
            self._records.put(None)
            self._thread.join()
        super().close()


handler, log = ShippingHandler(), logging.getLogger("app")
log.addHandler(handler)
log.error("disk full")
log.removeHandler(handler)
handler.close()
assert handler.shipped == ["disk full"]

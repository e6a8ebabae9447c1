# expect: asyncio-queue-across-threads
import asyncio
import threading
import time

PRICES = {"5010": 120, "5027": 85, "5034": 310}


class ScannerDriver(threading.Thread):
    """Reads barcodes and reports them to a handler, as the vendor's driver does."""

    def __init__(self, codes, handler):
        super().__init__(daemon=True)
        self._codes = codes
        self._handler = handler

    def run(self):
        try:
            for code in self._codes:
                time.sleep(0.1)
                self._handler.on_scan(code)
        finally:
            self._handler.on_finished()


class ScanStream:
    def __init__(self):
        self._scans = asyncio.Queue()

    def _publish(self, item):
        self._scans.put_nowait(item)

    def on_scan(self, code):
        self._publish(code)

    def on_finished(self):
        self._publish(None)

    def __aiter__(self):
        return self

    async def __anext__(self):
        code = await self._scans.get()
        if code is None:
            raise StopAsyncIteration
        return code


async def main():
    stream = ScanStream()
    ScannerDriver(["5010", "5027", "5034"], stream).start()
    total = 0
    async for code in stream:
        total += PRICES.get(code, 0)
    assert total == 515
    print("to pay:", total)


if __name__ == "__main__":
    asyncio.run(main())

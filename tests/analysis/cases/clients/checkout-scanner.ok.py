# expect: nothing
import asyncio
import queue
import threading
import time

PRICES = {"4001": 120, "4002": 85, "4003": 310}


class ScannerDriver(threading.Thread):
    def __init__(self, codes, on_scan, on_finish):
        super().__init__(daemon=True)
        self._codes = codes
        self._on_scan = on_scan
        self._on_finish = on_finish

    def run(self):
        try:
            for code in self._codes:
                time.sleep(0.005)
                self._on_scan(code)
        finally:
            self._on_finish()


class Scanner:
    def __init__(self, codes):
        self._scans = queue.Queue()
        self._driver = ScannerDriver(codes, self._scans.put, self._finished)

    def _finished(self):
        self._scans.put(None)

    def read(self):
        return self._scans.get()


class AsyncScanner(Scanner):
    async def power_on(self):
        await asyncio.sleep(0.02)
        self._driver.start()

    def __aiter__(self):
        return self

    async def __anext__(self):
        code = await asyncio.to_thread(self.read)
        if code is None:
            raise StopAsyncIteration
        return code


async def ring_up(scanner):
    total = 0
    async for code in scanner:
        total += PRICES.get(code, 0)
    return total


async def main():
    scanner = AsyncScanner(["4001", "4003", "4002"])
    _, total = await asyncio.gather(scanner.power_on(), ring_up(scanner))
    assert total == 515, total


if __name__ == "__main__":
    asyncio.run(main())

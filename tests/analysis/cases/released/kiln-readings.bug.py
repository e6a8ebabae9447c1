# expect: blocking-queue-in-coroutine
import asyncio
import queue
import threading
import time


class Probe:
    def __init__(self, rows):
        self.rows = rows
        self.listener = None

    async def sample_all(self):
        for row in self.rows:
            time.sleep(0.4)
            self.listener(float(row))


class ReadingFeed:
    def __init__(self, probe):
        self._probe = probe
        self._readings = queue.Queue(32)
        self._thread = None
        probe.listener = self._accept

    def _accept(self, value):
        self._readings.put(value)

    async def _sample(self):
        try:
            await self._probe.sample_all()
        finally:
            self._readings.put(None)

    def _thread_main(self):
        asyncio.run(self._sample())

    def _launch(self):
        if self._thread is None:
            self._thread = threading.Thread(target=self._thread_main, daemon=True)
            self._thread.start()

    async def collect(self):
        return [value async for value in self]

    async def __aiter__(self):
        self._launch()
        while True:
            value = self._readings.get()
            if value is None:
                break
            yield value


async def watchdog(beats):
    while True:
        beats.append(time.monotonic())
        await asyncio.sleep(0.02)


async def main():
    beats = []
    dog = asyncio.create_task(watchdog(beats))
    print(await ReadingFeed(Probe(["810", "845.5", "870"])).collect())
    dog.cancel()
    if len(beats) < 5:
        raise SystemExit("the watchdog was starved")


asyncio.run(main())

# expect: nothing
import asyncio
import contextlib
import logging
from dataclasses import dataclass, field

log = logging.getLogger("analytics")


@dataclass
class Event:
    name: str
    properties: dict = field(default_factory=dict)


class Collector:
    def __init__(self):
        self.stored = []

    async def upload(self, batch):
        await asyncio.sleep(0.02)
        self.stored.extend(batch)


class BatchProcessor:
    def __init__(self, collector, batch_size=4):
        self._collector = collector
        self._batch_size = batch_size
        self._events = asyncio.Queue(maxsize=1000)
        self._task = asyncio.create_task(self._run())

    async def add(self, event):
        await self._events.put(event)

    async def _run(self):
        while True:
            batch = [await self._events.get()]
            while len(batch) < self._batch_size and not self._events.empty():
                batch.append(self._events.get_nowait())
            try:
                await self._collector.upload(batch)
            except Exception:
                log.exception("could not upload %d events", len(batch))
            finally:
                for _ in batch:
                    self._events.task_done()

    async def flush(self):
        await self._events.join()

    async def shutdown(self):
        await self.flush()
        self._task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await self._task


class Analytics:
    def __init__(self, collector):
        self._processor = BatchProcessor(collector)

    async def track(self, name, **properties):
        await self._processor.add(Event(name, properties))

    async def aclose(self):
        await self._processor.shutdown()


async def main():
    collector = Collector()
    async with contextlib.aclosing(Analytics(collector)) as analytics:
        for product in range(10):
            await analytics.track("viewed", product=product)
        await asyncio.sleep(0.01)
        await analytics.track("paid", total=42)
    assert len(collector.stored) == 11, len(collector.stored)


if __name__ == "__main__":
    asyncio.run(main())

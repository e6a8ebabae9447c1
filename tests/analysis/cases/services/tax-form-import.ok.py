# expect: nothing
import asyncio
import queue
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    page: int
    total: int


class Storage:
    async def read_page(self, number):
        await asyncio.sleep(0.005)
        return f"page {number}: {number * 100}"


class ImportJob:
    """Parses a form in a thread, and lets a coroutine follow its progress."""

    def __init__(self, storage, pages):
        self._storage = storage
        self._pages = pages
        self._events = queue.SimpleQueue()
        self._future = None

    def start(self):
        loop = asyncio.get_running_loop()
        self._future = loop.run_in_executor(None, self._parse, loop)

    def _parse(self, loop):
        amount = 0
        try:
            for page in range(1, self._pages + 1):
                text = asyncio.run_coroutine_threadsafe(self._storage.read_page(page), loop).result()
                amount += int(text.rpartition(" ")[2])
                self._events.put(Progress(page, self._pages))
        finally:
            self._events.put(None)
        return amount

    def _next_event(self):
        return self._events.get()

    async def progress(self):
        while True:
            event = await asyncio.to_thread(self._next_event)
            if event is None:
                return
            yield event

    async def result(self):
        return await self._future


async def main():
    job = ImportJob(Storage(), pages=4)
    job.start()
    async for event in job.progress():
        print(f"read page {event.page} of {event.total}")
    assert await job.result() == 1000


if __name__ == "__main__":
    asyncio.run(main())

# expect: full-queue-deadlock
import asyncio
import logging
from dataclasses import dataclass

log = logging.getLogger("family")


@dataclass(frozen=True)
class Person:
    name: str
    generation: int = 0


class Registry:
    async def children_of(self, person):
        await asyncio.sleep(0.001)
        if person.generation == 3:
            return []
        return [Person(f"{person.name}.{n}", person.generation + 1) for n in range(1, 5)]


class DescendantSearch:
    def __init__(self, registry, concurrency=3):
        self._registry = registry
        self._concurrency = concurrency
        self._frontier = asyncio.Queue(maxsize=concurrency * 2)
        self.found = set()

    async def _schedule(self, person):
        if person not in self.found:
            self.found.add(person)
            await self._frontier.put(person)

    async def _visit(self, person):
        for child in await self._registry.children_of(person):
            await self._schedule(child)

    async def _work(self):
        while True:
            person = await self._frontier.get()
            try:
                await self._visit(person)
            except Exception:
                log.exception("no record for %s", person.name)
            finally:
                self._frontier.task_done()

    async def run(self, ancestor):
        workers = [asyncio.create_task(self._work()) for _ in range(self._concurrency)]
        try:
            await self._schedule(ancestor)
            await self._frontier.join()
        finally:
            for worker in workers:
                worker.cancel()
            await asyncio.gather(*workers, return_exceptions=True)
        return self.found


async def main():
    family = await DescendantSearch(Registry()).run(Person("Ada"))
    assert len(family) == 85
    print(len(family), "people to invite")


if __name__ == "__main__":
    asyncio.run(main())

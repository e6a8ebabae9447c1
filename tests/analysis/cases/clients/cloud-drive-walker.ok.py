# expect: nothing
import asyncio
import logging
from dataclasses import dataclass

log = logging.getLogger("drive")


@dataclass(frozen=True)
class Entry:
    path: str
    is_folder: bool


class DriveApi:
    async def list_folder(self, path):
        await asyncio.sleep(0.001)
        if path.count("/") < 2:
            return [Entry(f"{path}/folder{number}", True) for number in range(8)]
        return [Entry(f"{path}/notes.txt", False)]


class Walker:
    def __init__(self, api, concurrency=3):
        self._api = api
        self._concurrency = concurrency
        self._folders = asyncio.Queue()
        self._seen = set()
        self.files = []

    async def _schedule(self, path):
        if path not in self._seen:
            self._seen.add(path)
            await self._folders.put(path)

    async def _visit(self, path):
        for entry in await self._api.list_folder(path):
            if entry.is_folder:
                await self._schedule(entry.path)
            else:
                self.files.append(entry.path)

    async def _work(self):
        while True:
            path = await self._folders.get()
            try:
                await self._visit(path)
            except Exception:
                log.exception("could not list %s", path)
            finally:
                self._folders.task_done()

    async def walk(self, root):
        async with asyncio.TaskGroup() as group:
            workers = [group.create_task(self._work()) for _ in range(self._concurrency)]
            await self._schedule(root)
            await self._folders.join()
            for worker in workers:
                worker.cancel()
        return sorted(self.files)


async def main():
    files = await Walker(DriveApi()).walk("home")
    assert len(files) == 64, len(files)


if __name__ == "__main__":
    asyncio.run(main())

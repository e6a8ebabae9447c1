# expect: nothing
import asyncio
import anyio.from_thread
import anyio.to_thread


class Cursor:
    def __init__(self):
        self.rows = asyncio.Queue(2)

    def _fetch(self):
        try:
            for row in range(8):
                anyio.from_thread.run(self.rows.put, row)
        finally:
            anyio.from_thread.run(self.rows.put, None)

    async def all(self):
        found = []
        async with anyio.create_task_group() as tg:
            tg.start_soon(anyio.to_thread.run_sync, self._fetch)
            while (row := await self.rows.get()) is not None:
                found.append(row)
        return found


assert anyio.run(Cursor().all) == list(range(8))

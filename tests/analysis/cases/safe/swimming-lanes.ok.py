# expect: nothing
import asyncio
import functools


class Pool:
    def __init__(self, lanes):
        self.free = asyncio.Queue()
        for lane in range(1, lanes + 1):
            self.free.put_nowait(lane)

    def _release(self, lane, _task):
        self.free.put_nowait(lane)

    async def admit(self, lengths):
        """Start a swim. Its lane comes back however the task ends, even if it never began."""
        lane = await self.free.get()
        task = asyncio.create_task(swim(lane, lengths))
        task.add_done_callback(functools.partial(self._release, lane))
        return task


async def swim(lane, lengths):
    await asyncio.sleep(0.001 * int(lengths))
    return lane, int(lengths) * 25


async def session():
    pool = Pool(2)
    swims = [await pool.admit(lengths) for lengths in ("4", "lots", "2", "few", "6", "900")]
    swims[-1].cancel()
    results = await asyncio.gather(*swims, return_exceptions=True)
    metres = sum(result[1] for result in results if isinstance(result, tuple))
    print(metres, "metres;", pool.free.qsize(), "lanes free")
    return metres


if __name__ == "__main__":
    assert asyncio.run(session()) == 300

# expect: empty-as-done
import asyncio


class Spooler:
    def __init__(self, lanes=2):
        self._lanes = lanes
        self._backlog = None
        self._free = None
        self._feeder = None
        self._active = set()

    def submit(self, job):
        if self._backlog is None:
            self._backlog = asyncio.Queue(maxsize=100)
            self._free = asyncio.Semaphore(self._lanes)
        if self._feeder is None or self._feeder.done():
            self._feeder = asyncio.create_task(self._feed())
        try:
            self._backlog.put_nowait(job)
        except asyncio.QueueFull:
            job.close()

    async def _print(self, job, free):
        try:
            await asyncio.wait_for(job, 2)
        except Exception as error:
            print("printing failed:", error)
        finally:
            self._backlog.task_done()
            free.release()

    async def _feed(self):
        while True:
            await self._free.acquire()
            try:
                job = await self._backlog.get()
                task = asyncio.create_task(self._print(job, self._free))
                self._active.add(task)
                task.add_done_callback(self._active.discard)
            except Exception:
                self._free.release()
                raise

    async def settle(self):
        if self._backlog is None:
            return
        while not self._backlog.empty():
            await self._backlog.join()

    async def switch_off(self):
        tasks = [*self._active, self._feeder]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def write_receipt(roll, total):
    await asyncio.sleep(0.3)
    roll.append(total)


async def main():
    roll = []
    spooler = Spooler()
    spooler.submit(write_receipt(roll, 12))
    await asyncio.sleep(0.02)
    await spooler.settle()
    await spooler.switch_off()
    assert roll == [12], roll


asyncio.run(main())

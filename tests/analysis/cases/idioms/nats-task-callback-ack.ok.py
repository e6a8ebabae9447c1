# expect: nothing
import asyncio


class Subscription:
    def __init__(self, callback):
        self.pending = asyncio.Queue(16)
        self.callback = callback
        self.tasks = set()
        self.limit = asyncio.Semaphore(2)

    def _finished(self, task):
        self.tasks.discard(task)
        self.limit.release()
        self.pending.task_done()

    async def pump(self):
        while True:
            await self.limit.acquire()
            msg = await self.pending.get()
            task = asyncio.create_task(self.callback(msg))
            self.tasks.add(task)
            task.add_done_callback(self._finished)


async def handle(msg):
    await asyncio.sleep(0.01)


async def main():
    sub = Subscription(handle)
    pump = asyncio.create_task(sub.pump())
    for i in range(5):
        await sub.pending.put(i)
    await sub.pending.join()
    pump.cancel()


asyncio.run(main())

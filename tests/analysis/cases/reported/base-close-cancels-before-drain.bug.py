# expect: join-without-consumer
import asyncio


class Component:
    def __init__(self):
        self._tasks = set()

    def spawn(self, coro):
        self._tasks.add(asyncio.create_task(coro))

    async def close(self):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


class Publisher(Component):
    def __init__(self):
        super().__init__()
        self._outbox = asyncio.Queue(20)
        self.spawn(self._send_loop())

    async def _send_loop(self):
        while True:
            message = await self._outbox.get()
            try:
                await asyncio.sleep(0.001)
                print(message)
            finally:
                self._outbox.task_done()

    async def publish(self, message):
        await self._outbox.put(message)

    async def close(self):
        await super().close()
        await self._outbox.join()


async def main():
    publisher = Publisher()
    for n in range(5):
        await publisher.publish(n)
    await publisher.close()


asyncio.run(main())

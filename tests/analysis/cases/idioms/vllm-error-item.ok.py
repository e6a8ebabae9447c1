# expect: nothing
import asyncio


class Stream:
    def __init__(self):
        self._queue = asyncio.Queue(8)

    async def finish(self, exc=None):
        await self._queue.put(exc if exc is not None else StopAsyncIteration())

    async def step(self, ids):
        try:
            for i in ids:
                await self._queue.put(int(i))
        except Exception as e:
            await self.finish(e)
        else:
            await self.finish()

    async def generator(self):
        while True:
            result = await self._queue.get()
            if isinstance(result, StopAsyncIteration):
                return
            if isinstance(result, Exception):
                raise result
            yield result


async def main():
    s = Stream()
    task = asyncio.create_task(s.step("012"))
    print([x async for x in s.generator()])
    await task


asyncio.run(main())

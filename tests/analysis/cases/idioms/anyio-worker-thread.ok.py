# expect: nothing
import asyncio


class Bridge:
    def __init__(self, loop):
        self.loop = loop
        self.q = asyncio.Queue(2)

    def send(self, item):
        coro = self.q.put(item)
        return asyncio.run_coroutine_threadsafe(coro, self.loop).result()

    def receive(self):
        return self.q.get()

    def run(self):
        try:
            for i in range(5):
                self.send(i)
        finally:
            self.send(None)


async def main():
    b = Bridge(asyncio.get_running_loop())
    job = b.loop.run_in_executor(None, b.run)
    while (item := await b.receive()) is not None:
        print(item)
    await job


asyncio.run(main())

# expect: nothing
import anyio


class Ticker:
    def __init__(self):
        self.send, self.receive = anyio.create_memory_object_stream[int](4)
        self.latest = None
        self.caught_up = anyio.Event()

    async def follow(self):
        async for price in self.receive:
            self.latest = price
            if price == 9:
                self.caught_up.set()


async def main():
    ticker = Ticker()
    async with anyio.create_task_group() as tg:
        tg.start_soon(ticker.follow)
        for price in range(10):
            await ticker.send.send(price)
        await ticker.caught_up.wait()
        tg.cancel_scope.cancel()
    assert ticker.latest == 9


anyio.run(main)

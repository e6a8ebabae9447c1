# expect: close-leaves-waiter
import asyncio


class Ticker:
    def __init__(self):
        self._inboxes = []
        self._open = False

    def start(self):
        self._open = True
        self._task = asyncio.create_task(self._publish())

    async def _publish(self):
        price = 100
        while self._open:
            price += 1
            for inbox in self._inboxes:
                await inbox.put(price)
            await asyncio.sleep(0.005)

    async def prices(self):
        if not self._open:
            return
        inbox = asyncio.Queue(100)
        self._inboxes.append(inbox)
        while True:
            price = await inbox.get()
            yield price

    async def stop(self):
        self._open = False
        await self._task


async def chart(ticker):
    return [price async for price in ticker.prices()]


async def main():
    ticker = Ticker()
    ticker.start()
    charts = [asyncio.create_task(chart(ticker)) for _ in range(2)]
    await asyncio.sleep(0.03)
    await ticker.stop()
    print(await asyncio.gather(*charts))


asyncio.run(main())

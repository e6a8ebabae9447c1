# expect: leaked-worker, full-queue-deadlock
import asyncio
from contextlib import aclosing


async def products(group):
    ahead = asyncio.Queue(maxsize=2)

    async def prefetch():
        for number in range(50):
            await asyncio.sleep(0)
            await ahead.put({"id": number, "price": 100 - number})
        await ahead.put(None)

    group.create_task(prefetch())
    while (product := await ahead.get()) is not None:
        yield product


async def first_under(limit):
    async with asyncio.TaskGroup() as group:
        async with aclosing(products(group)) as stream:
            async for product in stream:
                if product["price"] < limit:
                    return product


if __name__ == "__main__":
    print(asyncio.run(first_under(95)))

# expect: empty-as-done
import asyncio


async def fetch_page(number):
    await asyncio.sleep(0.02)
    return [{"id": number * 10 + i, "cents": 250} for i in range(3)]


async def download(rows):
    try:
        for number in range(4):
            for row in await fetch_page(number):
                await rows.put(row)
    finally:
        print("download finished")


async def entries(rows):
    yield await rows.get()
    while not rows.empty():
        yield await rows.get()


async def main():
    rows = asyncio.Queue(maxsize=50)
    job = asyncio.create_task(download(rows))
    total = sum([row["cents"] async for row in entries(rows)])
    await job
    assert total == 3000, total


asyncio.run(main())

# expect: nothing
import asyncio


async def batcher(requests):
    while True:
        batch = [await requests.get()]
        for _ in range(min(requests.qsize(), 7)):
            batch.append(requests.get_nowait())
        await asyncio.sleep(0.005)
        for value, future in batch:
            future.set_result(value * 2)


async def predict(requests, value):
    future = asyncio.get_running_loop().create_future()
    await requests.put((value, future))
    return await future


async def main():
    requests = asyncio.Queue(32)
    servers = [asyncio.create_task(batcher(requests)) for _ in range(2)]
    print(await asyncio.gather(*(predict(requests, n) for n in range(20))))
    for server in servers:
        server.cancel()


asyncio.run(main())

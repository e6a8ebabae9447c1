# expect: nothing
import asyncio


async def stream(q, done):
    while not q.empty() or not done.is_set():
        getter = asyncio.ensure_future(q.get())
        waiter = asyncio.ensure_future(done.wait())
        await asyncio.wait([getter, waiter], return_when=asyncio.FIRST_COMPLETED)
        waiter.cancel()
        if getter.done():
            yield getter.result()
        else:
            getter.cancel()


async def produce(q, done):
    try:
        for token in "abc":
            await q.put(token)
    finally:
        done.set()


async def main():
    q, done = asyncio.Queue(2), asyncio.Event()
    task = asyncio.create_task(produce(q, done))
    assert [t async for t in stream(q, done)] == list("abc")
    await task


asyncio.run(main())

# expect: nothing
import asyncio


async def receive(inbox, closed):
    while True:
        getter = asyncio.ensure_future(inbox.get())
        closer = asyncio.ensure_future(closed.wait())
        done, pending = await asyncio.wait({getter, closer}, return_when=asyncio.FIRST_COMPLETED)
        for task in pending:
            task.cancel()
        if getter not in done:
            return
        print(getter.result())


async def main():
    inbox, closed = asyncio.Queue(4), asyncio.Event()
    task = asyncio.create_task(receive(inbox, closed))
    await inbox.put("hello")
    await asyncio.sleep(0.01)
    closed.set()
    await task


asyncio.run(main())

# expect: nothing
import asyncio


async def listen(inbox, stop, seen):
    stopping = asyncio.ensure_future(stop.wait())
    while True:
        getter = asyncio.ensure_future(inbox.get())
        await asyncio.wait({getter, stopping}, return_when=asyncio.FIRST_COMPLETED)
        if not getter.done():
            getter.cancel()
            return
        seen.append(getter.result())


async def main():
    inbox, stop, seen = asyncio.Queue(4), asyncio.Event(), []
    task = asyncio.create_task(listen(inbox, stop, seen))
    await inbox.put("a")
    await asyncio.sleep(0.01)
    stop.set()
    await task
    assert seen == ["a"]


asyncio.run(main())

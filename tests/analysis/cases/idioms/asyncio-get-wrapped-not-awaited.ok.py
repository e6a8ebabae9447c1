# expect: nothing
"""get() has no await of its own: wait_for and create_task drive it."""

import asyncio


async def main():
    pings = asyncio.Queue(maxsize=1)
    waiter = asyncio.create_task(pings.get())
    await pings.put("hello")
    print(await waiter)
    try:
        await asyncio.wait_for(pings.get(), timeout=0.01)
    except asyncio.TimeoutError:
        print("quiet")


asyncio.run(main())

# expect: nothing
import asyncio
import queue


def make_station():
    scans = queue.Queue(maxsize=16)

    async def scanner():
        for code in ("4006381", "5012345", "9780201"):
            await asyncio.sleep(0.002)
            scans.put_nowait(code)
        scans.put_nowait(None)

    async def till():
        basket = []
        while True:
            code = await asyncio.to_thread(scans.get)
            if code is None:
                return basket
            basket.append(code)

    return scanner, till


async def main():
    scanner, till = make_station()
    _, basket = await asyncio.gather(scanner(), till())
    print(basket)


asyncio.run(main())

# expect: sentinel-skipped-on-error
import asyncio
import contextlib


async def read_ahead(slides, depth=4, warm=2):
    tray = asyncio.Queue(maxsize=depth)
    failure = None
    warmed = asyncio.Event()
    abandoned = asyncio.Event()

    async def loader():
        nonlocal failure
        try:
            async for slide in slides:
                if abandoned.is_set():
                    break
                await tray.put(slide)
                if tray.qsize() >= warm:
                    warmed.set()
                await asyncio.sleep(0)
        except Exception as err:
            failure = err
        finally:
            warmed.set()
            with contextlib.suppress(asyncio.QueueFull):
                tray.put_nowait(None)

    loading = asyncio.get_running_loop().create_task(loader())
    try:
        await warmed.wait()
        while True:
            slide = await tray.get()
            if slide is None:
                if failure:
                    raise failure
                break
            yield slide
    finally:
        abandoned.set()
        loading.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await loading


async def scan(count):
    for number in range(count):
        yield f"slide {number}".encode()


async def main():
    async for slide in read_ahead(scan(9)):
        await asyncio.sleep(0.02)
        print(slide.decode())


asyncio.run(main())

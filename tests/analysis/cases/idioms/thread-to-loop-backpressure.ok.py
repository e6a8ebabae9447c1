# expect: nothing
import asyncio


def rows(loop, out):
    def send(item):
        asyncio.run_coroutine_threadsafe(out.put(item), loop).result()

    try:
        for n in range(20):
            send(n)
    finally:
        send(None)


async def main():
    loop, out = asyncio.get_running_loop(), asyncio.Queue(2)
    job = loop.run_in_executor(None, rows, loop, out)
    while (row := await out.get()) is not None:
        print(row)
    await job


asyncio.run(main())

# expect: nothing
"""The thread only builds the put coroutine; the event loop runs it."""

import asyncio


def read_meter(loop, values):
    try:
        for value in range(5):
            asyncio.run_coroutine_threadsafe(values.put(value), loop).result()
    finally:
        asyncio.run_coroutine_threadsafe(values.put(None), loop).result()


async def main():
    values = asyncio.Queue(maxsize=2)
    loop = asyncio.get_running_loop()
    reader = loop.run_in_executor(None, read_meter, loop, values)
    while (value := await values.get()) is not None:
        print(value)
    await reader


asyncio.run(main())

# expect: nothing
"""Bridge a blocking button reader into the event loop."""

import asyncio
import functools

TUNES = {1: "front door", 2: "back door"}


def read_buttons(presses, deliver):
    for press in presses:
        deliver(TUNES[press])


async def listen(presses):
    loop = asyncio.get_running_loop()
    rings = asyncio.Queue()
    deliver = functools.partial(loop.call_soon_threadsafe, rings.put_nowait)
    reader = loop.run_in_executor(None, read_buttons, presses, deliver)
    reader.add_done_callback(lambda _: rings.put_nowait(None))
    heard = []
    while (ring := await rings.get()) is not None:
        heard.append(ring)
    await reader
    return heard


async def main():
    assert await listen((1, 2, 1)) == ["front door", "back door", "front door"]
    try:
        await listen((1, 7, 2))
    except KeyError as error:
        print("no such button:", error)


if __name__ == "__main__":
    asyncio.run(main())

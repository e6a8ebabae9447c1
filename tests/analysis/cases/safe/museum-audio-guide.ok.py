# expect: nothing
import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import aclosing

SCRIPTS = {1: "A bronze helmet", 2: "A river map", 3: "A clay lamp"}


async def fetch(stop: int) -> str:
    await asyncio.sleep(0.001)
    return SCRIPTS[stop]


async def commentary(route: Iterable[int]) -> AsyncIterator[str]:
    buffer: asyncio.Queue[str | Exception | None] = asyncio.Queue(1)

    async def read_ahead() -> None:
        try:
            for stop in route:
                await buffer.put(await fetch(stop))
        except Exception as error:
            await buffer.put(error)
        else:
            await buffer.put(None)

    reader = asyncio.create_task(read_ahead())
    try:
        while True:
            match await buffer.get():
                case None:
                    return
                case Exception() as error:
                    raise error
                case text:
                    yield text
    finally:
        reader.cancel()
        await asyncio.wait([reader])


async def main() -> None:
    async with aclosing(commentary([1, 2, 3] * 5)) as tour:
        async for text in tour:
            if "map" in text:
                break
    try:
        print([text async for text in commentary([3, 8])])
    except KeyError as error:
        print("closed gallery:", error)
    assert len(asyncio.all_tasks()) == 1


asyncio.run(main())

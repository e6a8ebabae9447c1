# expect: nothing
import asyncio
from contextlib import asynccontextmanager


@asynccontextmanager
async def claim(source):
    item = await source.get()
    try:
        yield item
    except Exception as exc:
        print("skipped", item, exc)
    finally:
        source.task_done()


async def importer(source, amounts):
    while True:
        async with claim(source) as text:
            if text.startswith("#"):
                continue
            amounts.append(float(text))


async def main():
    source, amounts = asyncio.Queue(maxsize=2), []
    task = asyncio.create_task(importer(source, amounts))
    for text in ("# March", "10.5", "n/a", "4"):
        await source.put(text)
    await source.join()
    task.cancel()
    assert amounts == [10.5, 4.0]


asyncio.run(main())

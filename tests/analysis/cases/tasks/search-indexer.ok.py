# expect: nothing
import asyncio
from contextlib import asynccontextmanager


@asynccontextmanager
async def indexer(index):
    docs = asyncio.Queue(maxsize=32)

    async def run():
        while True:
            key, text = await docs.get()
            try:
                await asyncio.sleep(0.001)
                index[key] = text
            finally:
                docs.task_done()

    task = asyncio.create_task(run())
    try:
        yield docs.put
    finally:
        await docs.join()
        task.cancel()


async def main():
    index = {}
    async with indexer(index) as add:
        for pair in enumerate(["red fox", "blue jay", "grey seal"]):
            await add(pair)
    assert len(index) == 3


asyncio.run(main())

# expect: nothing
import asyncio


async def batches(rows, size):
    while True:
        batch = [await rows.get()]
        while len(batch) < size and rows.qsize():
            batch.append(rows.get_nowait())
        yield batch


async def store(rows, table):
    async for batch in batches(rows, 4):
        try:
            await asyncio.sleep(0.001)
            table.extend(batch)
        finally:
            for _ in batch:
                rows.task_done()


async def main():
    rows, table = asyncio.Queue(maxsize=6), []
    writers = [asyncio.create_task(store(rows, table)) for _ in range(2)]
    for n in range(23):
        await rows.put({"id": n})
    await rows.join()
    for writer in writers:
        writer.cancel()
    await asyncio.gather(*writers, return_exceptions=True)
    assert len(table) == 23


asyncio.run(main())

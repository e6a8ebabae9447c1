# expect: nothing
import asyncio


async def worker(q):
    while True:
        text = await q.get()
        try:
            print(int(text))
        finally:
            q.task_done()


async def main():
    q = asyncio.Queue()
    for text in ("1", "2", "3"):
        q.put_nowait(text)
    task = asyncio.create_task(worker(q))
    joined = asyncio.create_task(q.join())
    await asyncio.wait([task, joined], return_when=asyncio.FIRST_COMPLETED)
    joined.cancel()
    if task.done():
        task.result()
    task.cancel()


asyncio.run(main())

# expect: nothing
import asyncio


async def convert(jobs, out):
    while True:
        job = await jobs.get()
        try:
            out.append(10 // job)
        finally:
            jobs.task_done()


async def run(values):
    jobs, out = asyncio.Queue(2), []
    async with asyncio.TaskGroup() as group:
        worker = group.create_task(convert(jobs, out))
        for value in values:
            await jobs.put(value)
        await jobs.join()
        worker.cancel()
    return out


assert asyncio.run(run([1, 2, 5])) == [10, 5, 2]
try:
    asyncio.run(run([1, 0, 5, 5, 5, 5]))
except ExceptionGroup:
    print("failed fast")

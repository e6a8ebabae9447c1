# expect: nothing
import asyncio


async def handle(job):
    await asyncio.sleep(0.01)
    print(job)


async def dispatch(jobs, running):
    while True:
        job = await jobs.get()
        task = asyncio.create_task(handle(job))
        running.add(task)
        task.add_done_callback(running.discard)
        task.add_done_callback(lambda _: jobs.task_done())


async def main():
    jobs = asyncio.Queue(4)
    dispatcher = asyncio.create_task(dispatch(jobs, set()))
    for n in range(8):
        await jobs.put(n)
    await jobs.join()
    dispatcher.cancel()


asyncio.run(main())

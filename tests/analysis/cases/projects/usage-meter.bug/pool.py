import asyncio
import logging


async def _work(jobs, handler):
    while True:
        job = await jobs.get()
        try:
            await handler(job)
        except Exception:
            logging.exception("job failed")
        finally:
            jobs.task_done()


async def run_all(items, handler, concurrency=4):
    jobs = asyncio.Queue(concurrency)
    tasks = [asyncio.create_task(_work(jobs, handler)) for _ in range(concurrency)]
    for item in items:
        await jobs.put(item)
    await jobs.join()
    for task in tasks:
        task.cancel()

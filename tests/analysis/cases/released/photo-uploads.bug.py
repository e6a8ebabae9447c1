# expect: leaked-worker
import asyncio
from contextlib import aclosing


class Uploader:
    def __init__(self, photos):
        self.photos = photos
        self.sent = []

    async def upload(self, photo):
        await asyncio.sleep(0.05)
        self.sent.append(photo)
        return True

    async def lane(self, todo, outcomes):
        while True:
            try:
                photo = todo.get_nowait()
            except asyncio.QueueEmpty:
                break
            try:
                await outcomes.put(await self.upload(photo))
            finally:
                todo.task_done()

    async def progress(self, width=2):
        finished = 0
        yield finished
        todo = asyncio.Queue()
        for photo in self.photos:
            todo.put_nowait(photo)
        outcomes = asyncio.Queue()
        lanes = []
        for _ in range(width):
            lanes.append(asyncio.create_task(self.lane(todo, outcomes)))
        while not outcomes.empty() or not all(lane.done() for lane in lanes):
            try:
                finished += await asyncio.wait_for(outcomes.get(), 0.1)
                yield finished
            except TimeoutError:
                continue
        await asyncio.gather(*lanes)
        await todo.join()


async def main():
    uploader = Uploader([f"{number}.jpg" for number in range(40)])
    async with aclosing(uploader.progress()) as steps:
        async for finished in steps:
            if finished >= 2:
                break
    at_abort = len(uploader.sent)
    await asyncio.sleep(0.3)
    assert len(uploader.sent) == at_abort, "uploads went on after the abort"


asyncio.run(main())

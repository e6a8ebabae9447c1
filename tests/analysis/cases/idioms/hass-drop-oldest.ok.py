# expect: nothing
import asyncio


class Latest:
    def __init__(self):
        self.q = asyncio.Queue(2)

    def offer(self, frame):
        if self.q.full():
            self.q.get_nowait()
        self.q.put_nowait(frame)

    async def batch(self):
        items = [await self.q.get()]
        while not self.q.empty():
            items.append(self.q.get_nowait())
        return items


async def main():
    latest = Latest()
    reader = asyncio.create_task(latest.batch())
    for i in range(5):
        latest.offer(i)
    assert await reader == [3, 4]


asyncio.run(main())

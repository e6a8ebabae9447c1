# expect: nothing
import asyncio


class Hub:
    def __init__(self, rooms):
        self.inboxes = {room: asyncio.Queue(10) for room in rooms}
        self.tasks = []

    async def _relay(self, room):
        while True:
            message = await self.inboxes[room].get()
            print(room, message)

    async def __aenter__(self):
        self.tasks = [asyncio.create_task(self._relay(room)) for room in self.inboxes]
        return self

    async def __aexit__(self, *exc):
        for task in self.tasks:
            task.cancel()
        await asyncio.wait(self.tasks)


async def main():
    async with Hub(["dev", "ops"]) as hub:
        await hub.inboxes["dev"].put("hello")
        await asyncio.sleep(0.01)


asyncio.run(main())

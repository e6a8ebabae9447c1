# expect: nothing
import asyncio


class Channel:
    def __init__(self, capacity):
        self.outbox = asyncio.Queue(maxsize=capacity)
        self.over_capacity = 0

    def send(self, message):
        try:
            self.outbox.put_nowait(message)
        except asyncio.QueueFull:
            self.over_capacity += 1

    async def receive(self):
        return await self.outbox.get()


async def group_send(channels, messages):
    for message in messages:
        for channel in channels:
            channel.send(message)


async def main():
    channel = Channel(2)
    await group_send([channel], ["a", "b", "c"])
    assert await channel.receive() == "a"


asyncio.run(main())

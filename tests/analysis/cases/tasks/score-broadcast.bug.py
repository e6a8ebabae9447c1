# expect: close-leaves-waiter, worker-never-stops
import asyncio


class Hub:
    def __init__(self):
        self.subscribers = {}

    def subscribe(self, name):
        inbox = self.subscribers[name] = asyncio.Queue(maxsize=8)
        return inbox

    async def publish(self, score):
        for inbox in list(self.subscribers.values()):
            await inbox.put(score)

    async def close(self):
        self.subscribers.clear()


async def display(name, inbox):
    while (score := await inbox.get()) is not None:
        print(name, score)


async def main():
    hub = Hub()
    screens = [asyncio.create_task(display(n, hub.subscribe(n))) for n in ("bar", "hall")]
    for score in ("1-0", "1-1", "2-1"):
        await hub.publish(score)
    await hub.close()
    await asyncio.gather(*screens)


asyncio.run(main())

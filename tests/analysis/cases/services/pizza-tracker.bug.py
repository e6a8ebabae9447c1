# expect: abandoned-get
import asyncio
from dataclasses import dataclass

STAGES = ["received", "in the oven", "on its way", "delivered"]


@dataclass(frozen=True)
class Update:
    order: int
    stage: str


class Subscription:
    def __init__(self):
        self._updates = asyncio.Queue(maxsize=16)

    async def publish(self, update):
        await self._updates.put(update)

    async def poll(self, timeout):
        """Return the next update, or None if there was none in time."""
        getter = asyncio.ensure_future(self._updates.get())
        done, _ = await asyncio.wait({getter}, timeout=timeout)
        if getter in done:
            return getter.result()
        return None


async def event_stream(subscription, keepalive=0.02):
    while True:
        update = await subscription.poll(keepalive)
        if update is None:
            yield ": keep-alive"
            continue
        yield f"data: {update.stage}"
        if update.stage == "delivered":
            return


async def kitchen(subscription, order):
    for stage in STAGES:
        await asyncio.sleep(0.1)
        await subscription.publish(Update(order, stage))


async def main():
    subscription = Subscription()
    stream = event_stream(subscription)
    print("connected", await anext(stream))
    async with asyncio.TaskGroup() as group:
        group.create_task(kitchen(subscription, order=71))
        lines = [line async for line in stream]
    shown = [line.removeprefix("data: ") for line in lines if line.startswith("data: ")]
    assert shown == STAGES, shown
    print(" > ".join(shown))


if __name__ == "__main__":
    asyncio.run(main())

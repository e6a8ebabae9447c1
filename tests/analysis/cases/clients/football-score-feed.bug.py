# expect: abandoned-get
import asyncio
from dataclasses import dataclass


@dataclass(frozen=True)
class Update:
    text: str
    final: bool = False

    def encode(self):
        return f"data: {self.text}"


class Subscription:
    def __init__(self):
        self._updates = asyncio.Queue(maxsize=32)

    async def deliver(self, update):
        await self._updates.put(update)

    async def next_update(self):
        return await self._updates.get()


class EventStream:
    keepalive = ": still here"

    def __init__(self, subscription, interval):
        self._subscription = subscription
        self._interval = interval

    async def __aiter__(self):
        while True:
            update = asyncio.ensure_future(self._subscription.next_update())
            timer = asyncio.ensure_future(asyncio.sleep(self._interval))
            try:
                await asyncio.wait({update, timer}, return_when=asyncio.FIRST_COMPLETED)
            finally:
                timer.cancel()
            if not update.done():
                yield self.keepalive
                continue
            yield update.result().encode()
            if update.result().final:
                return


async def commentate(subscription):
    await subscription.deliver(Update("kick-off"))
    await asyncio.sleep(0.25)
    for score in ("1-0", "1-1", "2-1", "2-2"):
        await subscription.deliver(Update(score))
        await asyncio.sleep(0.005)
    await subscription.deliver(Update("full time", final=True))


async def main():
    subscription = Subscription()
    commentary = asyncio.create_task(commentate(subscription))
    frames = [frame async for frame in EventStream(subscription, interval=0.1)]
    await commentary
    shown = [frame.removeprefix("data: ") for frame in frames if frame != EventStream.keepalive]
    assert shown == ["kick-off", "1-0", "1-1", "2-1", "2-2", "full time"], shown


if __name__ == "__main__":
    asyncio.run(main())

# expect: nothing
import asyncio
import dataclasses


@dataclasses.dataclass
class Delivery:
    body: str
    ack: object


class Subscription:
    def __init__(self):
        self._pending = asyncio.Queue(10)

    async def publish(self, body):
        await self._pending.put(body)

    async def receive(self):
        return Delivery(await self._pending.get(), self._pending.task_done)

    async def settled(self):
        await self._pending.join()


async def listen(sub, seen):
    while True:
        delivery = await sub.receive()
        try:
            seen.append(delivery.body)
        finally:
            delivery.ack()


async def main():
    sub, seen = Subscription(), []
    listener = asyncio.create_task(listen(sub, seen))
    for body in "abc":
        await sub.publish(body)
    await sub.settled()
    listener.cancel()
    assert seen == list("abc")


asyncio.run(main())

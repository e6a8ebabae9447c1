# expect: nothing
import asyncio
import collections
import contextlib


class Broker:
    def __init__(self):
        self._topics = collections.defaultdict(set)

    @contextlib.contextmanager
    def subscribe(self, topic):
        inbox = asyncio.Queue(maxsize=3)
        self._topics[topic].add(inbox)
        try:
            yield inbox
        finally:
            self._topics[topic].discard(inbox)

    def publish(self, topic, event):
        slow = {inbox for inbox in self._topics[topic] if inbox.full()}
        self._topics[topic] -= slow
        for inbox in self._topics[topic]:
            inbox.put_nowait(event)


async def main():
    broker = Broker()
    with broker.subscribe("t") as fast, broker.subscribe("t"):
        for n in range(10):
            broker.publish("t", n)
            assert await fast.get() == n


asyncio.run(main())

# expect: nothing
import asyncio
import queue


class Channel:
    def __init__(self):
        self._events = queue.Queue(16)

    def publish(self, event):
        try:
            self._events.put_nowait(event)
        except queue.Full:
            print("dropped", event)

    async def next_event(self):
        return await asyncio.to_thread(self._events.get)


async def announce(channel):
    await asyncio.sleep(0.05)
    channel.publish("deployed")


async def main():
    channel = Channel()
    print(await asyncio.gather(channel.next_event(), announce(channel)))


asyncio.run(main())

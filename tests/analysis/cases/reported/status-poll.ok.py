# expect: nothing
import asyncio
import queue


class Monitor:
    def __init__(self):
        self.updates = asyncio.Queue(8)
        self.latest = None

    def refresh(self):
        try:
            self.latest = self.updates.get_nowait()
        except asyncio.QueueEmpty:
            pass


async def main():
    monitor = Monitor()
    await monitor.updates.put("starting")
    for _ in range(3):
        monitor.refresh()
        await asyncio.sleep(0.01)
    print(monitor.latest)


asyncio.run(main())

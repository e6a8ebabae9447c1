# expect: nothing
import asyncio


class Farm:
    def __init__(self, devices):
        self.free = asyncio.Queue(maxsize=len(devices))
        for device in devices:
            self.free.put_nowait(device)

    async def submit(self, frame):
        device = await self.free.get()
        task = asyncio.create_task(self.render(device, frame))
        task.add_done_callback(lambda _: self.free.put_nowait(device))
        return task

    async def render(self, device, frame):
        await asyncio.sleep(0.001)
        if frame % 3 == 0:
            raise RuntimeError(f"frame {frame} has no camera")
        return device, frame


async def main():
    farm = Farm(["gpu0", "gpu1"])
    tasks = [await farm.submit(frame) for frame in range(9)]
    print(await asyncio.gather(*tasks, return_exceptions=True))


asyncio.run(main())

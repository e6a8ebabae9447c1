# expect: worker-never-stops
import asyncio


class Printer:
    def __init__(self):
        self.jobs = asyncio.Queue(maxsize=10)
        self.running = True

    async def __aenter__(self):
        self.task = asyncio.create_task(self.loop())
        return self

    async def __aexit__(self, *exc):
        await self.jobs.join()
        self.running = False
        await self.task

    async def loop(self):
        while self.running:
            name = await self.jobs.get()
            try:
                if name is not None:
                    print(f"[ {name} ]")
            finally:
                self.jobs.task_done()


async def main():
    async with Printer() as printer:
        for name in ("Ada", "Grace", "Edsger"):
            await printer.jobs.put(name)


asyncio.run(main())

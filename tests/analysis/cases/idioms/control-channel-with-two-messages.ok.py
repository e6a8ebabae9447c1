# expect: nothing
"""A channel that only ever carries "open" and "close"."""

import asyncio


class Shop:
    def __init__(self):
        self.commands = asyncio.Queue()

    async def obey(self):
        while await self.commands.get() != "close":
            print("open for business")

    async def run_day(self):
        keeper = asyncio.create_task(self.obey())
        await self.commands.put("open")
        await self.commands.put("close")
        await keeper


async def main():
    await Shop().run_day()


asyncio.run(main())

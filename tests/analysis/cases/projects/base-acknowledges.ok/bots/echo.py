import asyncio

from .base import Bot

__all__ = ["Echo"]


class Echo(Bot):
    def __init__(self):
        super().__init__()
        self.said = []

    async def handle(self, text):
        await asyncio.sleep(0.01)
        self.said.append(text)

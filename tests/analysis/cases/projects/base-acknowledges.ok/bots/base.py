import asyncio
import logging


class Bot:
    def __init__(self):
        self.inbox = asyncio.Queue(10)

    async def handle(self, text):
        raise NotImplementedError

    async def serve(self):
        while True:
            text = await self.inbox.get()
            try:
                await self.handle(text)
            except Exception:
                logging.exception("handler failed")
            finally:
                self.inbox.task_done()

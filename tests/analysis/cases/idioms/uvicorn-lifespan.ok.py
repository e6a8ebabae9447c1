# expect: nothing
import asyncio


class Lifespan:
    def __init__(self):
        self.receive_queue = asyncio.Queue()
        self.started = asyncio.Event()

    async def main(self, app):
        try:
            await app(self.receive, self.started.set)
        finally:
            self.started.set()

    async def receive(self):
        return await self.receive_queue.get()


async def app(receive, ack):
    while True:
        message = await receive()
        if message["type"] == "shutdown":
            return
        ack()


async def serve():
    life = Lifespan()
    task = asyncio.create_task(life.main(app))
    await life.receive_queue.put({"type": "startup"})
    await life.started.wait()
    await life.receive_queue.put({"type": "shutdown"})
    await task


asyncio.run(serve())

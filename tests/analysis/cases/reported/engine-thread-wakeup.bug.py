# expect: asyncio-queue-across-threads
import asyncio
import threading
import time


class Stream:
    def __init__(self):
        self._outputs = asyncio.Queue(16)

    def push(self, output):
        self._outputs.put_nowait(output)

    async def read(self):
        return await self._outputs.get()


class Engine(threading.Thread):
    def __init__(self, stream):
        super().__init__(daemon=True)
        self.stream = stream

    def run(self):
        time.sleep(0.2)
        self.stream.push("token")


async def main():
    stream = Stream()
    Engine(stream).start()
    print(await stream.read())


asyncio.run(main())

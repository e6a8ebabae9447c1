# expect: asyncio-queue-across-threads
import asyncio
import threading
import time


class Microphone(threading.Thread):
    def __init__(self, callback):
        super().__init__(daemon=True)
        self.callback = callback

    def run(self):
        for n in range(3):
            time.sleep(0.05)
            self.callback(bytes([n]))


async def listen():
    chunks = asyncio.Queue()
    Microphone(lambda data: chunks.put_nowait(data)).start()
    for _ in range(3):
        print(await chunks.get())


asyncio.run(listen())

# expect: nothing
import asyncio
import time
from concurrent.futures import ThreadPoolExecutor


class Archive:
    def __init__(self):
        self.rows = []

    def write(self, row):
        time.sleep(0.01)
        self.rows.append(row)


class Recorder:
    def __init__(self, archive):
        self.archive = archive
        self.io = ThreadPoolExecutor(1)
        self.received = 0

    async def recv(self):
        await asyncio.sleep(0)
        self.received += 1
        return self.received

    async def on_message(self, row):
        await asyncio.get_running_loop().run_in_executor(self.io, self.archive.write, row)

    async def listen(self):
        while True:
            await self.on_message(await self.recv())


async def main():
    recorder = Recorder(Archive())
    task = asyncio.create_task(recorder.listen())
    await asyncio.sleep(0.1)
    task.cancel()
    recorder.io.shutdown(cancel_futures=True)
    assert recorder.received - len(recorder.archive.rows) < 10


asyncio.run(main())

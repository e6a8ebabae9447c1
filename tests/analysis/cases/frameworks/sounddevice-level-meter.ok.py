# expect: nothing
import asyncio
import sounddevice as sd


class LevelMeter:
    def __init__(self):
        self.loop = asyncio.get_running_loop()
        self.blocks = asyncio.Queue(32)
        self.overruns = 0

    def _offer(self, block):
        try:
            self.blocks.put_nowait(block)
        except asyncio.QueueFull:
            self.overruns += 1

    def _on_audio(self, indata, frames, time, status):
        self.loop.call_soon_threadsafe(self._offer, indata.copy())

    async def measure(self):
        with sd.InputStream(channels=1, blocksize=4096, callback=self._on_audio):
            for _ in range(20):
                print(abs(await self.blocks.get()).max())


async def main():
    await LevelMeter().measure()


asyncio.run(main())

# expect: nothing
"""No await separates empty() from get_nowait(), so no task can interfere."""

import asyncio


class Mixer:
    def __init__(self):
        self.samples = asyncio.Queue(maxsize=8)

    async def take_ready(self):
        ready = []
        while not self.samples.empty():
            ready.append(self.samples.get_nowait())
        return ready


async def main():
    mixer = Mixer()
    await mixer.samples.put(1)
    await mixer.samples.put(2)
    first, second = await asyncio.gather(mixer.take_ready(), mixer.take_ready())
    assert first + second == [1, 2]


asyncio.run(main())

# expect: blocking-queue-in-coroutine
import asyncio
import queue


class Speaker:
    def __init__(self):
        self.audio = queue.Queue(16)
        self.played = []

    async def synthesize(self, words):
        for word in words:
            await asyncio.sleep(0.01)
            await asyncio.to_thread(self.audio.put, word)

    def _next_chunk(self):
        return self.audio.get()

    async def play(self, count):
        loop = asyncio.get_running_loop()
        for _ in range(count):
            chunk = self._next_chunk()
            self.played.append(chunk)


async def main():
    speaker = Speaker()
    await asyncio.gather(speaker.play(2), speaker.synthesize(["hi", "there"]))
    assert speaker.played == ["hi", "there"]


asyncio.run(main())

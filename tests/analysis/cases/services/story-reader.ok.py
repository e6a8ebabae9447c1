# expect: nothing
import asyncio
import logging

log = logging.getLogger("story")


class Speaker:
    def __init__(self):
        self.spoken = []
        self.speaking = asyncio.Event()

    async def play(self, sentence):
        self.speaking.set()
        await asyncio.sleep(0.02)
        self.spoken.append(sentence)


class Narrator:
    def __init__(self, speaker):
        self._speaker = speaker
        self._sentences = asyncio.Queue(maxsize=50)
        self._player = asyncio.create_task(self._play_all())

    async def _play_all(self):
        while True:
            sentence = await self._sentences.get()
            try:
                await self._speaker.play(sentence)
            except Exception:
                log.exception("could not say %r", sentence)
            finally:
                self._sentences.task_done()

    async def say(self, text):
        for sentence in text.split(". "):
            await self._sentences.put(sentence)

    def skip(self):
        """Drop whatever has not been said yet, and return how many sentences that was."""
        skipped = 0
        while True:
            try:
                self._sentences.get_nowait()
            except asyncio.QueueEmpty:
                return skipped
            self._sentences.task_done()
            skipped += 1

    async def close(self):
        await self._sentences.join()
        self._player.cancel()
        await asyncio.gather(self._player, return_exceptions=True)


async def main():
    speaker = Speaker()
    narrator = Narrator(speaker)
    await narrator.say("A fox lived by the river. It was winter. The ice was thin. He was hungry")
    await speaker.speaking.wait()
    print("skipped", narrator.skip())
    await narrator.say("Good night")
    await narrator.close()
    assert speaker.spoken[-1] == "Good night"


if __name__ == "__main__":
    asyncio.run(main())

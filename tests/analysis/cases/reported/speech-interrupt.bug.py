# expect: missing-task-done
import asyncio


class Speaker:
    def __init__(self):
        self.phrases = asyncio.Queue(maxsize=32)

    async def play(self):
        while True:
            phrase = await self.phrases.get()
            try:
                await asyncio.sleep(0.01)
                print(phrase)
            finally:
                self.phrases.task_done()

    def interrupt(self):
        while not self.phrases.empty():
            self.phrases.get_nowait()


async def main():
    speaker = Speaker()
    player = asyncio.ensure_future(speaker.play())
    for phrase in "the weather today is".split():
        await speaker.phrases.put(phrase)
    speaker.interrupt()
    await speaker.phrases.put("yes?")
    await speaker.phrases.join()
    player.cancel()


asyncio.run(main())

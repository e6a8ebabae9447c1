# expect: nothing
"""Take answers while a clock ticks. The pending get is kept between ticks."""

import asyncio


async def contestant(buzzer, delay, answer):
    await asyncio.sleep(delay)
    await buzzer.put(answer)


class Host:
    def __init__(self, buzzer):
        self.buzzer = buzzer
        self.listening = None

    async def poll(self, tick):
        self.listening = self.listening or asyncio.ensure_future(self.buzzer.get())
        done, _ = await asyncio.wait({self.listening}, timeout=tick)
        if not done:
            return None
        heard, self.listening = self.listening, None
        return heard.result()

    def close(self):
        if self.listening is not None:
            self.listening.cancel()


async def play(entries):
    buzzer = asyncio.Queue(len(entries))
    host, answers = Host(buzzer), []
    async with asyncio.TaskGroup() as stage:
        for delay, answer in entries:
            stage.create_task(contestant(buzzer, delay, answer))
        try:
            while len(answers) < len(entries):
                if (answer := await host.poll(0.005)) is not None:
                    answers.append(answer.title())
        finally:
            host.close()
    return answers


assert sorted(asyncio.run(play([(0.02, "lima"), (0.04, "quito")]))) == ["Lima", "Quito"]

# expect: extra-task-done
import asyncio

from bots import Echo


async def main():
    bot = Echo()
    task = asyncio.create_task(bot.serve())
    for text in ("hi", "bye"):
        await bot.inbox.put(text)
    await bot.inbox.join()
    task.cancel()
    assert bot.said == ["hi", "bye"]


asyncio.run(main())

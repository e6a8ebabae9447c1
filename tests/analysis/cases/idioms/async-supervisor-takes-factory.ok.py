# expect: nothing
import asyncio
import logging


async def supervise(factory):
    while True:
        try:
            return await factory()
        except Exception as exc:
            logging.warning("restarting after %r", exc)


async def parse(lines, out):
    while True:
        line = await lines.get()
        try:
            out.append(int(line))
        finally:
            lines.task_done()


async def main():
    lines, out = asyncio.Queue(2), []
    keeper = asyncio.create_task(supervise(lambda: parse(lines, out)))
    for line in ["1", "?", "2"]:
        await lines.put(line)
    await lines.join()
    keeper.cancel()
    assert out == [1, 2]


asyncio.run(main())

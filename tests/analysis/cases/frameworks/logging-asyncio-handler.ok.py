# expect: nothing
import asyncio
import logging
from logging.handlers import QueueHandler

log = logging.getLogger("console")


async def tail(records, lines):
    while True:
        record = await records.get()
        try:
            lines.append(record.getMessage())
        finally:
            records.task_done()


async def main():
    records, lines = asyncio.Queue(100), []
    log.addHandler(QueueHandler(records))
    follower = asyncio.create_task(tail(records, lines))
    log.warning("disk at 90 percent")
    await records.join()
    follower.cancel()
    assert lines == ["disk at 90 percent"]


asyncio.run(main())

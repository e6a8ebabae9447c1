# expect: nothing
import asyncio
from collections import Counter

END = object()


async def count(lines, totals):
    while True:
        line = await lines.get()
        if line is END:
            lines.put_nowait(END)
            return
        await asyncio.sleep(0)
        for word in line.split():
            totals[word] += 1


async def main():
    lines, totals = asyncio.Queue(maxsize=3), Counter()
    async with asyncio.TaskGroup() as group:
        for _ in range(4):
            group.create_task(count(lines, totals))
        for _ in range(10):
            await lines.put("to be or not to be")
        await lines.put(END)
    assert totals["be"] == 20


asyncio.run(main())

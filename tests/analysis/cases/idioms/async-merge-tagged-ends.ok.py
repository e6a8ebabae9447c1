# expect: nothing
import asyncio


async def ticks(n):
    for i in range(n):
        await asyncio.sleep(0)
        yield i


async def merge(**streams):
    box = asyncio.Queue(1)

    async def pump(name, stream):
        try:
            async for value in stream:
                await box.put((name, "item", value))
        except Exception as exc:
            await box.put((name, "error", exc))
        else:
            await box.put((name, "end", None))

    live = {name: asyncio.create_task(pump(name, s)) for name, s in streams.items()}
    try:
        while live:
            name, kind, value = await box.get()
            if kind == "end":
                del live[name]
            elif kind == "error":
                raise value
            else:
                yield value
    finally:
        for task in live.values():
            task.cancel()


async def main():
    assert len([v async for v in merge(a=ticks(3), b=ticks(4))]) == 7


asyncio.run(main())

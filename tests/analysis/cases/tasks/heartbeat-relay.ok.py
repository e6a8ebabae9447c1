# expect: nothing
import asyncio


async def relay(outgoing, wire, alive):
    getter = None
    while True:
        if getter is None:
            getter = asyncio.create_task(outgoing.get())
        done, _ = await asyncio.wait({getter}, timeout=0.01)
        if not done:
            wire.append("ping")
            alive.set()
            continue
        message = getter.result()
        getter = None
        if message is None:
            return
        wire.append(message)


async def main():
    outgoing, wire, alive = asyncio.Queue(maxsize=8), [], asyncio.Event()
    task = asyncio.create_task(relay(outgoing, wire, alive))
    await alive.wait()
    for message in ("one", "two", "three", None):
        await outgoing.put(message)
    await task
    assert [m for m in wire if m != "ping"] == ["one", "two", "three"], wire


asyncio.run(main())

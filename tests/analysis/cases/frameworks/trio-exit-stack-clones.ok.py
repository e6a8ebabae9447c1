# expect: nothing
from contextlib import AsyncExitStack
import trio


async def probe(name, out):
    await trio.sleep(0.01)
    await out.send(name)


async def probe_all(names, send):
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(send)
        nursery = await stack.enter_async_context(trio.open_nursery())
        for name in names:
            nursery.start_soon(probe, name, send)


async def main():
    send, receive = trio.open_memory_channel[str](0)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(probe_all, ["disk", "cache", "db"], send)
        healthy = {name async for name in receive}
    assert len(healthy) == 3


trio.run(main)

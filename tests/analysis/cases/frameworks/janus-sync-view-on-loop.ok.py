# expect: nothing
import asyncio
import queue
import janus


def archive(view, stored):
    for line in iter(view.get, None):
        stored.append(line)


async def main():
    bridge = janus.Queue(4)
    stored = []
    writer = asyncio.create_task(asyncio.to_thread(archive, bridge.sync_q, stored))
    try:
        for line in range(20):
            try:
                bridge.sync_q.put_nowait(line)
            except queue.Full:
                await bridge.async_q.put(line)
    finally:
        await bridge.async_q.put(None)
        await writer
        await bridge.aclose()
    assert stored == list(range(20))


asyncio.run(main())

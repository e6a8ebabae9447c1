# expect: unclosed-stream
import trio
from trio import open_memory_channel as channel

FEEDS = {"news": ["n1", "n2"], "sport": [], "tech": ["t1"]}


async def poll_feed(name, outbox):
    entries = FEEDS[name]
    if not entries:
        return
    async with outbox:
        for entry in entries:
            await outbox.send((name, entry))


async def digest():
    outbox, inbox = channel(2)
    async with trio.open_nursery() as nursery:
        async with outbox:
            for name in FEEDS:
                nursery.start_soon(poll_feed, name, outbox.clone())
        return [entry async for _, entry in inbox]


if __name__ == "__main__":
    assert len(trio.run(digest)) == 3

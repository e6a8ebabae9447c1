# expect: full-queue-deadlock
import asyncio
import hashlib


async def hasher(blobs, digests):
    while (blob := await blobs.get()) is not None:
        await digests.put(hashlib.sha1(blob).hexdigest())


async def feed(blobs, items, workers):
    for item in items:
        await blobs.put(item)
    for _ in range(workers):
        await blobs.put(None)


async def checksums(items, workers=2):
    blobs = asyncio.Queue(maxsize=4)
    digests = asyncio.Queue(maxsize=4)
    async with asyncio.TaskGroup() as group:
        for _ in range(workers):
            group.create_task(hasher(blobs, digests))
        await feed(blobs, items, workers)
        return [await digests.get() for _ in items]


if __name__ == "__main__":
    chunks = [str(n).encode() for n in range(40)]
    print(len(asyncio.run(checksums(chunks))))

# expect: too-few-sentinels
import asyncio

END = object()


async def chunker(text, chunks):
    for word in text.split():
        await chunks.put(word)
    await chunks.put(END)


async def embedder(chunks, vectors):
    while True:
        chunk = await chunks.get()
        if chunk is END:
            return
        await asyncio.sleep(0)
        vectors.append(len(chunk))


async def main(width=3):
    chunks, vectors = asyncio.Queue(4), []
    await asyncio.gather(
        chunker("a tale of two queues", chunks),
        *(embedder(chunks, vectors) for _ in range(width)),
    )
    assert len(vectors) == 5


asyncio.run(main())

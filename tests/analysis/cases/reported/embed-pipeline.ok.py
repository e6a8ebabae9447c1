# expect: nothing
import asyncio

END = object()


async def chunker(text, chunks):
    for word in text.split():
        await chunks.put(word)


async def embedder(chunks, vectors):
    while True:
        chunk = await chunks.get()
        if chunk is END:
            return
        await asyncio.sleep(0)
        vectors.append(len(chunk))


async def main(width=3):
    chunks, vectors = asyncio.Queue(4), []
    async with asyncio.TaskGroup() as tg:
        for _ in range(width):
            tg.create_task(embedder(chunks, vectors))
        await chunker("a tale of two queues", chunks)
        for _ in range(width):
            await chunks.put(END)
    assert len(vectors) == 5


asyncio.run(main())

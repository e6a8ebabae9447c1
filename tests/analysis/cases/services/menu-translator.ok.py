# expect: nothing
import asyncio
from dataclasses import dataclass

GLOSSARY = {"soup": "soupe", "bread": "pain", "cheese": "fromage", "apple": "pomme"}


@dataclass
class Request:
    word: str
    reply: asyncio.Future


async def translate_many(words):
    await asyncio.sleep(0.01)
    unknown = [word for word in words if word not in GLOSSARY]
    if unknown:
        raise LookupError(f"not in the glossary: {unknown}")
    return [GLOSSARY[word] for word in words]


class BatchingTranslator:
    def __init__(self, backend, batch_size=2):
        self._backend = backend
        self._batch_size = batch_size
        self._requests = asyncio.Queue(maxsize=32)
        self._task = None

    async def __aenter__(self):
        self._task = asyncio.create_task(self._serve())
        return self

    async def __aexit__(self, *exc_info):
        self._task.cancel()
        await asyncio.gather(self._task, return_exceptions=True)

    async def translate(self, word):
        request = Request(word, asyncio.get_running_loop().create_future())
        await self._requests.put(request)
        return await request.reply

    async def _next_batch(self):
        batch = [await self._requests.get()]
        while len(batch) < self._batch_size and not self._requests.empty():
            batch.append(self._requests.get_nowait())
        return batch

    async def _serve(self):
        while True:
            batch = await self._next_batch()
            try:
                results = await self._backend([request.word for request in batch])
            except Exception as error:
                for request in batch:
                    if not request.reply.done():
                        request.reply.set_exception(error)
                continue
            for request, result in zip(batch, results):
                if not request.reply.done():
                    request.reply.set_result(result)


async def main():
    menu = ["soup", "bread", "crumpet", "cheese", "apple"]
    async with BatchingTranslator(translate_many) as translator:
        results = await asyncio.gather(*(translator.translate(word) for word in menu), return_exceptions=True)
    for word, result in zip(menu, results):
        print(word, "->", word if isinstance(result, Exception) else result)
    assert results[-1] == "pomme"


if __name__ == "__main__":
    asyncio.run(main())

# expect: leaked-worker
import asyncio
import contextlib


class Model:
    async def _generate(self, prompt, tokens):
        for word in prompt.split():
            await asyncio.sleep(0)
            await tokens.put(word)
        await tokens.put(None)

    async def stream(self, prompt):
        tokens = asyncio.Queue(4)
        job = asyncio.ensure_future(self._generate(prompt, tokens))
        while (token := await tokens.get()) is not None:
            yield token
        await job


async def respond(model, prompt):
    words = []
    async with contextlib.aclosing(model.stream(prompt)) as stream:
        async for token in stream:
            if token == "STOP":
                break
            words.append(token)
    return words


async def main():
    print(await respond(Model(), "a b STOP " + "c " * 50))
    await asyncio.sleep(0.05)
    assert len(asyncio.all_tasks()) == 1


asyncio.run(main())

# expect: sentinel-skipped-on-error
import asyncio


async def generate(prompt, on_token):
    for word in prompt.split():
        if word == "forbidden":
            raise PermissionError(word)
        await on_token(word)


async def stream(prompt):
    tokens = asyncio.Queue()

    async def run():
        await generate(prompt, tokens.put)
        await tokens.put(None)

    task = asyncio.create_task(run())
    while (token := await tokens.get()) is not None:
        yield token
    await task


async def main():
    try:
        async for token in stream("say something forbidden"):
            print(token)
    except PermissionError:
        print("refused")


asyncio.run(main())

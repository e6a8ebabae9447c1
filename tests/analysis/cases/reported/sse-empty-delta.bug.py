# expect: ambiguous-sentinel
import asyncio


class Callback:
    def __init__(self):
        self.deltas = asyncio.Queue(16)

    async def on_token(self, token):
        await self.deltas.put(token)

    async def on_end(self):
        await self.deltas.put(None)

    async def aiter(self):
        while True:
            delta = await self.deltas.get()
            if not delta:
                break
            yield delta


async def model(callback):
    try:
        for token in ("", "Hel", "lo"):
            await callback.on_token(token)
    finally:
        await callback.on_end()


async def main():
    callback = Callback()
    task = asyncio.create_task(model(callback))
    text = "".join([d async for d in callback.aiter()])
    await task
    assert text == "Hello"


asyncio.run(main())

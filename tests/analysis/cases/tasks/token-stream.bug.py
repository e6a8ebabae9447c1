# expect: sentinel-skipped-on-error
import asyncio
import json

FRAMES = ['{"text": "Good"}', '{"text": " morning"}', ": keep-alive"]


async def decode(frames, tokens):
    for frame in frames:
        await asyncio.sleep(0)
        await tokens.put(json.loads(frame)["text"])
    await tokens.put(None)


async def complete(frames):
    tokens = asyncio.Queue(maxsize=16)
    decoder = asyncio.create_task(decode(frames, tokens))
    parts = []
    while True:
        token = await tokens.get()
        if token is None:
            break
        parts.append(token)
    await decoder
    return "".join(parts)


try:
    print(asyncio.run(complete(FRAMES)))
except ValueError as exc:
    print("bad response:", exc)

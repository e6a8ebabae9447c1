# expect: nothing
import asyncio
import tomllib


async def parse(texts, parsed):
    for text in texts:
        await parsed.put(tomllib.loads(text))
    await parsed.put(None)


async def combine(parsed, settings):
    while (layer := await parsed.get()) is not None:
        settings.update(layer)


async def load(texts):
    parsed, settings = asyncio.Queue(maxsize=1), {}
    async with asyncio.TaskGroup() as group:
        group.create_task(parse(texts, parsed))
        group.create_task(combine(parsed, settings))
    return settings


for layers in (["a = 1", "b = 2"], ["a = 1", "b = "]):
    try:
        print(asyncio.run(load(layers)))
    except* tomllib.TOMLDecodeError as errors:
        print("invalid configuration:", errors.exceptions[0])

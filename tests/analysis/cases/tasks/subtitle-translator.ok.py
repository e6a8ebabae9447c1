# expect: nothing
import asyncio
from dataclasses import dataclass

STOP = object()


@dataclass(frozen=True)
class Settings:
    readers: int = 2
    translators: int = 4


async def read(part, cues):
    for n in range(3):
        await cues.put(f"part {part} cue {n}")


async def translate(cues):
    out = []
    while (cue := await cues.get()) is not STOP:
        await asyncio.sleep(0)
        out.append(cue.upper())
    return out


async def main(cfg):
    cues = asyncio.Queue(maxsize=8)
    pool = [asyncio.create_task(translate(cues)) for _ in range(cfg.translators)]
    await asyncio.gather(*(read(p, cues) for p in range(cfg.readers)))
    for _ in range(cfg.translators):
        await cues.put(STOP)
    print(await asyncio.gather(*pool))


asyncio.run(main(Settings()))

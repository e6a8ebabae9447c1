# expect: extra-task-done
import asyncio
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Part:
    number: int
    attempt: int = 0


async def send(part):
    await asyncio.sleep(0)
    if part.number == 2 and part.attempt == 0:
        raise ConnectionError("reset")


async def uploader(parts, done):
    while True:
        part = await parts.get()
        try:
            await send(part)
            done.append(part.number)
        except Exception:
            if part.attempt < 3:
                parts.put_nowait(replace(part, attempt=part.attempt + 1))
                parts.task_done()
                continue
            print("giving up on", part)
        finally:
            parts.task_done()


async def main():
    parts, done = asyncio.Queue(), []
    for n in range(4):
        parts.put_nowait(Part(n))
    task = asyncio.create_task(uploader(parts, done))
    await parts.join()
    if task.done():
        task.result()
    task.cancel()
    assert sorted(done) == [0, 1, 2, 3]


asyncio.run(main())

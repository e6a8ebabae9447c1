# expect: empty-then-get
import asyncio
from dataclasses import dataclass, field


@dataclass
class Batch:
    names: list
    done: dict = field(default_factory=dict)

    async def reserve_scratch(self):
        await asyncio.sleep(0)
        return bytearray(64)

    async def render(self, todo):
        while todo.qsize() > 0:
            scratch = await self.reserve_scratch()
            name = await todo.get()
            scratch[: len(name)] = name.encode()
            self.done[name] = bytes(scratch)

    async def run(self, parallel=3):
        todo = asyncio.Queue(maxsize=100)
        for name in self.names:
            todo.put_nowait(name)
        await asyncio.gather(*(self.render(todo) for _ in range(parallel)))


if __name__ == "__main__":
    batch = Batch([f"photo{i}.png" for i in range(7)])
    asyncio.run(batch.run())
    print(sorted(batch.done))

# expect: nothing
import anyio
from anyio.streams.memory import MemoryObjectSendStream


class ShardScanner:
    def __init__(self, shards):
        self.shards = shards
        self.rows = []

    async def _scan(self, shard, out: MemoryObjectSendStream):
        async with out:
            for row in shard:
                await out.send(row.strip())

    async def run(self):
        tx, rx = anyio.create_memory_object_stream[str](4)
        async with anyio.create_task_group() as tg:
            for shard in self.shards:
                tg.start_soon(self._scan, shard, tx.clone())
            tx.close()
            async with rx:
                async for row in rx:
                    self.rows.append(row)


scanner = ShardScanner([["a ", "b "], ["c "]])
anyio.run(scanner.run)
assert sorted(scanner.rows) == ["a", "b", "c"]

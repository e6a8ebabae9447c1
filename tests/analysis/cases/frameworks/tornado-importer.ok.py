# expect: nothing
import json
from tornado import ioloop, queues


class Importer:
    def __init__(self):
        self.pending = queues.Queue(maxsize=10)
        self.records = []
        self.rejected = []

    async def worker(self):
        async for line in self.pending:
            try:
                self.records.append(json.loads(line))
            except Exception:
                self.rejected.append(line)
            finally:
                self.pending.task_done()

    async def run(self, lines):
        ioloop.IOLoop.current().spawn_callback(self.worker)
        for line in lines:
            await self.pending.put(line)
        await self.pending.join()


importer = Importer()
ioloop.IOLoop.current().run_sync(lambda: importer.run(['{"a": 1}', "{oops", "2"]))
assert len(importer.records) == 2

# expect: nothing
import asyncio
from concurrent.futures import ThreadPoolExecutor


class Store:
    def __init__(self):
        self._io = ThreadPoolExecutor(max_workers=1)
        self._rows = {}

    def _read(self, key):
        return self._rows.get(key, 0)

    def read_sync(self, key):
        return self._io.submit(self._read, key).result()

    def _increment(self, key):
        self._rows[key] = self._read(key) + 1

    async def increment(self, key):
        await asyncio.get_running_loop().run_in_executor(self._io, self._increment, key)

    def close(self):
        self._io.shutdown()


store = Store()
asyncio.run(store.increment("visits"))
assert store.read_sync("visits") == 1
store.close()

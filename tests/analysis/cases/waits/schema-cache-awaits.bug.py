# expect: lock-self-deadlock
import asyncio
import threading


class SchemaCache:
    def __init__(self):
        self._lock = threading.Lock()
        self._schemas = {}

    async def _download(self, name):
        await asyncio.sleep(0.01)
        return {"name": name}

    async def get(self, name):
        with self._lock:
            if name not in self._schemas:
                self._schemas[name] = await self._download(name)
            return self._schemas[name]

    def clear(self):
        with self._lock:
            self._schemas.clear()


async def main():
    cache = SchemaCache()
    tasks = [asyncio.create_task(cache.get(name)) for name in ("user", "order")]
    print(await asyncio.gather(*tasks))
    await asyncio.to_thread(cache.clear)


asyncio.run(main())

# expect: nothing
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
            if name in self._schemas:
                return self._schemas[name]
        schema = await self._download(name)
        with self._lock:
            return self._schemas.setdefault(name, schema)

    def clear(self):
        with self._lock:
            self._schemas.clear()


async def main():
    cache = SchemaCache()
    tasks = [asyncio.create_task(cache.get(name)) for name in ("user", "order")]
    print(await asyncio.gather(*tasks))
    await asyncio.to_thread(cache.clear)


asyncio.run(main())

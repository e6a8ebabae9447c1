# expect: self-join
import asyncio
import threading


class Bridge:
    def __init__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._store = {"greeting": "hello"}

    def start(self):
        self._thread.start()

    def _call(self, coro):
        future = asyncio.run_coroutine_threadsafe(coro, self._loop)
        return future.result()

    async def _fetch(self, key):
        await asyncio.sleep(0)
        return self._store[key]

    def fetch(self, key):
        return self._call(self._fetch(key))

    async def _render(self, name):
        greeting = self.fetch("greeting")
        return f"{greeting}, {name}"

    def render(self, name):
        return self._call(self._render(name))

    def close(self):
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()


bridge = Bridge()
bridge.start()
assert bridge.render("Ada") == "hello, Ada"
bridge.close()

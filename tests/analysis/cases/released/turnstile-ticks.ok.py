# expect: nothing
import asyncio
import multiprocessing
from concurrent.futures import ThreadPoolExecutor


class Awaitables(type):
    def __new__(meta, name, bases, body):
        for method in body.get("offloaded", ()):
            body["async_" + method] = meta.offload(method)
        return super().__new__(meta, name, bases, body)

    @staticmethod
    def offload(method):
        def start(self, *args):
            return self.in_background(getattr(self, method), *args)

        return start


class Wrapper:
    def __init__(self):
        self._inner = self.wraps()
        self._threads = ThreadPoolExecutor(2)

    def __getattr__(self, name):
        return getattr(self._inner, name)

    def in_background(self, call, *args):
        return asyncio.get_running_loop().run_in_executor(self._threads, call, *args)


class Channel(Wrapper, metaclass=Awaitables):
    offloaded = ["get", "put"]
    wraps = staticmethod(multiprocessing.Queue)


class Turnstile:
    def __init__(self):
        self.ticks = Channel()
        self.visitors = 0
        self._counter = None

    async def _count(self):
        while True:
            tick = await self.ticks.async_get()
            if tick is None:
                return
            self.visitors += tick

    def open(self):
        self._counter = asyncio.create_task(self._count())

    async def shut(self):
        await self.ticks.async_put(None)
        await self._counter


async def main():
    turnstile = Turnstile()
    turnstile.open()
    await turnstile.ticks.async_put(3)
    await asyncio.sleep(0.2)
    await turnstile.shut()
    print(turnstile.visitors)


asyncio.run(main())

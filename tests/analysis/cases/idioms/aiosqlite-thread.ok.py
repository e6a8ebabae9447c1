# expect: nothing
import asyncio
import queue
import threading


class Connection(threading.Thread):
    def __init__(self):
        super().__init__()
        self._tx = queue.SimpleQueue()

    def run(self):
        while True:
            item = self._tx.get()
            if item is None:
                break
            future, fn = item
            try:
                future.get_loop().call_soon_threadsafe(future.set_result, fn())
            except BaseException as e:
                future.get_loop().call_soon_threadsafe(future.set_exception, e)

    async def execute(self, fn):
        future = asyncio.get_running_loop().create_future()
        self._tx.put((future, fn))
        return await future


async def main():
    c = Connection()
    c.start()
    try:
        await c.execute(int)
    finally:
        c._tx.put(None)


asyncio.run(main())

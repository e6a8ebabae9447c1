# expect: nothing
import asyncio
import itertools
import json


class Rpc:
    def __init__(self, reader):
        self._reader = reader
        self._ids = itertools.count()
        self._calls = {}
        self._closed = False

    def start(self):
        self._dispatcher = asyncio.create_task(self._dispatch())
        self._dispatcher.add_done_callback(self._abandon_calls)

    def _abandon_calls(self, _task):
        self._closed = True
        while self._calls:
            _, waiter = self._calls.popitem()
            waiter.cancel()

    async def _dispatch(self):
        async for line in self._reader:
            message = json.loads(line)
            self._calls.pop(message["id"]).set_result(message["result"])

    async def call(self, method):
        if self._closed:
            raise ConnectionError("closed")
        waiter = self._calls[next(self._ids)] = asyncio.get_running_loop().create_future()
        print("->", method)
        return await waiter

    async def close(self):
        self._closed = True
        self._dispatcher.cancel()
        await asyncio.gather(self._dispatcher, return_exceptions=True)


async def main():
    rpc = Rpc(asyncio.StreamReader())
    rpc.start()
    call = asyncio.create_task(rpc.call("status"))
    await asyncio.sleep(0.01)
    await rpc.close()
    print(await asyncio.gather(call, return_exceptions=True))


asyncio.run(main())

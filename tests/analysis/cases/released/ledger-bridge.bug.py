# expect: leaked-worker
import asyncio
import queue


class Sealed(RuntimeError):
    pass


class Chute:
    def __init__(self, room):
        self.slots = queue.Queue(maxsize=room)
        self.sealed = False

    def seal(self):
        self.sealed = True

    def drop(self, entry):
        if self.sealed:
            raise Sealed
        self.slots.put(entry)

    async def take(self):
        while True:
            try:
                return self.slots.get_nowait()
            except queue.Empty:
                if self.sealed:
                    raise Sealed
                await asyncio.sleep(0.005)


class Bridge:
    def __init__(self, make_rows, room):
        self._make_rows = make_rows
        self._chute = Chute(room)
        self._ended = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._job = None

    def _feed(self):
        try:
            rows = iter(self._make_rows())
            while not self._chute.sealed:
                self._chute.drop((next(rows), False))
        except StopIteration:
            return
        except Exception as problem:
            if not self._chute.sealed:
                self._chute.drop((problem, True))
        finally:
            self._chute.seal()
            self._loop.call_soon_threadsafe(self._ended.set)

    def leave(self):
        self._chute.seal()
        return asyncio.ensure_future(self._ended.wait())

    def __aiter__(self):
        if self._job is None:
            self._job = self._loop.run_in_executor(None, self._feed)
        return self

    async def __anext__(self):
        try:
            row, failed = await self._chute.take()
        except Sealed:
            raise StopAsyncIteration
        if failed:
            raise row
        return row


async def main():
    bridge = Bridge(lambda: range(1000), 2)
    try:
        async for row in bridge:
            await asyncio.sleep(0.05)
            if row == 3:
                break
    finally:
        await bridge.leave()


asyncio.run(main())

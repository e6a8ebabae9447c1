# expect: close-leaves-waiter
import asyncio
from collections import deque
from functools import wraps


def needs_link(method):
    @wraps(method)
    async def guarded(self, *args):
        if not self._linked.is_set():
            await self._linked.wait()
        return await method(self, *args)

    return guarded


class Radio:
    def __init__(self, redial):
        self._redial = redial
        self._linked = asyncio.Event()
        self._listeners = deque()
        self._carrier_lost = None
        self._monitor = None

    async def tune(self):
        self._carrier_lost = asyncio.ensure_future(asyncio.sleep(0.1))
        self._linked.set()
        self._monitor = asyncio.create_task(self._watch())

    async def _watch(self):
        def dismiss():
            while self._listeners:
                self._listeners.popleft().cancel()

        await self._carrier_lost
        self._linked.clear()
        if self._redial:
            try:
                await self.tune()
            except ConnectionError:
                dismiss()
        else:
            dismiss()

    @needs_link
    async def transmit(self, height):
        print("wave height", height)


async def main():
    radio = Radio(redial=False)
    await radio.tune()
    try:
        for height in range(5):
            await radio.transmit(height)
            await asyncio.sleep(0.06)
    except ConnectionError as error:
        print(error)


asyncio.run(main())

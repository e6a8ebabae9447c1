# expect: nothing
import asyncio
import enum


class Link(enum.Enum):
    DOWN = enum.auto()
    UP = enum.auto()


class DoorbellGateway:
    def __init__(self):
        self.state = Link.DOWN
        self.pairing_code = 0
        self.code_in_use = None
        self._link_lock = asyncio.Lock()
        self._pairing_lock = asyncio.Lock()

    async def _request_code(self):
        await asyncio.sleep(0.02)
        self.pairing_code += 1

    async def _hang_up(self):
        self.state = Link.DOWN
        await asyncio.sleep(0.02)

    async def _dial(self, code):
        await asyncio.sleep(0.005)
        self.code_in_use = code
        self.state = Link.UP

    async def current_code(self):
        async with self._pairing_lock:
            if not self.pairing_code:
                await self._request_code()
            return self.pairing_code

    async def reconnect(self):
        async with self._link_lock:
            await self._hang_up()
            await self._dial(await self.current_code())

    async def _announce_code(self):
        async with self._link_lock:
            if self.state is Link.UP:
                await self._dial(self.pairing_code)

    async def rotate_code(self):
        async with self._pairing_lock:
            await self._request_code()
        await self._announce_code()


class Hallway:
    def __init__(self, gateway):
        self._gateway = gateway
        self._jobs = []

    def on_signal_lost(self):
        self._jobs.append(asyncio.create_task(self._gateway.reconnect()))

    def on_code_expiring(self):
        self._jobs.append(asyncio.create_task(self._gateway.rotate_code()))

    async def settle(self):
        await asyncio.gather(*self._jobs)


async def main():
    gateway = DoorbellGateway()
    await gateway.reconnect()
    hallway = Hallway(gateway)
    hallway.on_code_expiring()
    hallway.on_signal_lost()
    await hallway.settle()
    assert (gateway.state, gateway.code_in_use) == (Link.UP, 2)


if __name__ == "__main__":
    asyncio.run(main())

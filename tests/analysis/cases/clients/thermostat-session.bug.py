# expect: lock-self-deadlock
import asyncio
import functools


class SessionExpired(Exception):
    pass


class Thermostat:
    def __init__(self):
        self.target = 18
        self._uses_left = 0

    async def exchange(self, command, value):
        await asyncio.sleep(0.005)
        if command == "login":
            self._uses_left = 2
            return "welcome"
        if self._uses_left == 0:
            raise SessionExpired(command)
        self._uses_left -= 1
        if command == "set":
            self.target = value
        return self.target


def one_at_a_time(method):
    @functools.wraps(method)
    async def wrapper(self, *args, **kwargs):
        async with self._wire_lock:
            return await method(self, *args, **kwargs)

    return wrapper


class ThermostatClient:
    def __init__(self, device, owner):
        self._device = device
        self._owner = owner
        self._wire_lock = asyncio.Lock()

    @one_at_a_time
    async def login(self):
        greeting = await self._device.exchange("login", self._owner)
        print("thermostat says", greeting)

    @one_at_a_time
    async def set_target(self, degrees):
        return await self._send("set", degrees)

    @one_at_a_time
    async def read_target(self):
        return await self._send("get")

    async def _send(self, command, value=None):
        try:
            return await self._device.exchange(command, value)
        except SessionExpired:
            await self.login()
            return await self._device.exchange(command, value)


async def main():
    client = ThermostatClient(Thermostat(), owner="hallway")
    await client.login()
    for degrees in (19, 21):
        await client.set_target(degrees)
        assert await client.read_target() == degrees


if __name__ == "__main__":
    asyncio.run(main())

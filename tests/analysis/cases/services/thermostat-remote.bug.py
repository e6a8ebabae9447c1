# expect: close-leaves-waiter
import asyncio
import itertools
import json


class Thermostat:
    """A stand-in for the device: it answers commands until it is told to reboot."""

    def __init__(self):
        self.output = asyncio.StreamReader()

    def write(self, line):
        message = json.loads(line)
        loop = asyncio.get_running_loop()
        if message["command"] == "reboot":
            loop.call_later(0.01, self.output.feed_eof)
        else:
            answer = json.dumps({"id": message["id"], "value": 19.5}) + "\n"
            loop.call_later(0.01, self.output.feed_data, answer.encode())


class Remote:
    def __init__(self, device):
        self._device = device
        self._ids = itertools.count(1)
        self._pending = {}
        self.connected = True
        self._reader = asyncio.create_task(self._read_replies())

    async def _read_replies(self):
        try:
            while line := await self._device.output.readline():
                self._dispatch(json.loads(line))
        finally:
            self._connection_lost()

    def _dispatch(self, message):
        future = self._pending.get(message["id"])
        if future is not None and not future.done():
            future.set_result(message["value"])

    def _connection_lost(self):
        self.connected = False
        self._pending.clear()

    async def call(self, command):
        if not self.connected:
            raise ConnectionError("not connected")
        call_id = next(self._ids)
        future = self._pending[call_id] = asyncio.get_running_loop().create_future()
        try:
            self._device.write(json.dumps({"id": call_id, "command": command}))
            return await future
        finally:
            self._pending.pop(call_id, None)

    async def close(self):
        self._reader.cancel()
        await asyncio.gather(self._reader, return_exceptions=True)


async def main():
    remote = Remote(Thermostat())
    try:
        print("temperature:", await remote.call("temperature"))
        await remote.call("reboot")
    except ConnectionError as error:
        print("disconnected:", error)
    finally:
        await remote.close()


if __name__ == "__main__":
    asyncio.run(main())

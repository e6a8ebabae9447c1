# expect: borrowed-item-not-returned
import asyncio
import json


class Wire:
    def __init__(self, gate):
        self.gate = gate
        self.sent = []

    async def push(self, text):
        await asyncio.sleep(0)
        self.sent.append(text)


class Uplink:
    def __init__(self, settings):
        self._settings = settings
        self._wire = None
        self._guard = asyncio.Lock()

    async def _dial(self):
        await self._guard.acquire()
        if self._wire is not None:
            return
        try:
            gate = json.loads(self._settings)["gate"]
            await asyncio.sleep(0.01)
            self._wire = Wire(gate)
        except KeyError as err:
            raise ConnectionError("no gate configured") from err
        finally:
            self._guard.release()

    async def redial(self, attempts=3):
        for _ in range(attempts):
            try:
                await self._dial()
                return True
            except ConnectionError:
                await asyncio.sleep(0.01)
        return False

    async def report(self, count):
        async with self._guard:
            if self._wire is None:
                raise ConnectionError("offline")
            await self._wire.push(f"passed {count}")


async def main():
    uplink = Uplink('{"gate": "north"}')
    await asyncio.gather(uplink.redial(), uplink.redial())
    await uplink.report(12)
    print("reported")


asyncio.run(main())

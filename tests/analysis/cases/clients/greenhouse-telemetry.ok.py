# expect: nothing
import asyncio
import enum
import logging

log = logging.getLogger("greenhouse")


class State(enum.Enum):
    NEW = enum.auto()
    OPEN = enum.auto()
    CLOSING = enum.auto()
    CLOSED = enum.auto()


class Uplink:
    def __init__(self):
        self.frames = []

    async def write(self, frame):
        await asyncio.sleep(0.002)
        self.frames.append(frame)


class Connection:
    def __init__(self, uplink):
        self._uplink = uplink
        self._outgoing = asyncio.Queue(maxsize=16)
        self._state = State.NEW
        self._writer = None

    @property
    def is_open(self):
        return self._state is State.OPEN

    async def open(self):
        self._state = State.OPEN
        self._writer = asyncio.create_task(self._write_loop())

    async def _write_loop(self):
        while self.is_open:
            frame = await self._outgoing.get()
            try:
                await self._uplink.write(frame)
            except Exception:
                log.exception("could not send %s", frame)
            finally:
                self._outgoing.task_done()

    async def send(self, frame):
        if not self.is_open:
            raise ConnectionError("the connection is not open")
        await self._outgoing.put(frame)

    async def close(self):
        await self._outgoing.join()
        self._state = State.CLOSING
        self._writer.cancel()
        await asyncio.gather(self._writer, return_exceptions=True)
        self._state = State.CLOSED


class TelemetryClient(Connection):
    async def report(self, bed, humidity):
        await self.send(f"{bed}={humidity}%")


async def main():
    uplink = Uplink()
    client = TelemetryClient(uplink)
    await client.open()
    try:
        for bed, humidity in (("tomatoes", 61), ("basil", 55), ("peppers", 58)):
            await client.report(bed, humidity)
    finally:
        await client.close()
    assert len(uplink.frames) == 3, uplink.frames


if __name__ == "__main__":
    asyncio.run(main())

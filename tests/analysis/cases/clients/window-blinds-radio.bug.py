# expect: priority-without-tie-breaker
import asyncio
import enum
import logging
from dataclasses import dataclass

log = logging.getLogger("blinds")


class Urgency(enum.IntEnum):
    SAFETY = 0
    USER = 1
    POLL = 2


@dataclass
class Command:
    room: str
    action: str
    urgency: Urgency = Urgency.USER


class CommandQueue(asyncio.PriorityQueue):
    def _put(self, command):
        super()._put((command.urgency, command))

    def _get(self):
        return super()._get()[-1]


class BlindsController:
    def __init__(self):
        self._commands = CommandQueue(maxsize=50)
        self.transmitted = []

    async def __aenter__(self):
        self._radio = asyncio.create_task(self._transmit_forever())
        return self

    async def __aexit__(self, exc_type, exc, traceback):
        if exc_type is None:
            await self._commands.join()
        self._radio.cancel()
        await asyncio.gather(self._radio, return_exceptions=True)

    async def _transmit_forever(self):
        while True:
            command = await self._commands.get()
            try:
                await asyncio.sleep(0.005)
                self.transmitted.append(command.room)
            except Exception:
                log.exception("could not send %s", command)
            finally:
                self._commands.task_done()

    async def lower(self, room):
        await self._commands.put(Command(room, "lower"))

    async def retract_for_wind(self, room):
        await self._commands.put(Command(room, "raise", Urgency.SAFETY))


async def main():
    async with BlindsController() as blinds:
        for room in ("kitchen", "study"):
            await blinds.lower(room)
        await blinds.retract_for_wind("terrace")
    assert blinds.transmitted == ["terrace", "kitchen", "study"], blinds.transmitted


if __name__ == "__main__":
    asyncio.run(main())

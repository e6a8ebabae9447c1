# expect: nothing
import asyncio
import contextlib
from dataclasses import dataclass


@dataclass
class Listener:
    team: str
    inbox: asyncio.Queue


class Commentary:
    def __init__(self, wire):
        self._wire, self._listeners = wire, {}
        self._caller, self._over = None, False

    def _enrol(self, team):
        listener = Listener(team, asyncio.Queue(maxsize=256))
        self._listeners[id(listener)] = listener
        return listener

    async def follow(self, team):
        listener = self._enrol(team)
        try:
            if self._over:
                return
            if self._caller is None or self._caller.done():
                self._caller = asyncio.create_task(self._call_the_game())
            while (play := await listener.inbox.get()) is not None:
                yield play
        finally:
            self._listeners.pop(id(listener), None)

    def _sign_off(self):
        for listener in list(self._listeners.values()):
            with contextlib.suppress(asyncio.QueueFull):
                listener.inbox.put_nowait(None)

    async def _call_the_game(self):
        with contextlib.suppress(Exception):
            async for team, play in self._wire:
                for listener in list(self._listeners.values()):
                    if listener.team == team:
                        listener.inbox.put_nowait(play)
        self._sign_off()

    async def close(self):
        self._over = True
        self._sign_off()
        if self._caller is not None:
            self._caller.cancel()
            with contextlib.suppress(Exception, asyncio.CancelledError):
                await self._caller


async def wire():
    yield "reds", "kick-off"
    await asyncio.sleep(2700)


async def main():
    commentary = Commentary(wire())

    async def fan():
        return [play async for play in commentary.follow("reds")]

    heard = asyncio.create_task(fan())
    await asyncio.sleep(0.05)
    await commentary.close()
    assert await heard == ["kick-off"]


asyncio.run(main())

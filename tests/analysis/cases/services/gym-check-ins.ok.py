# expect: nothing
import asyncio
import logging
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

log = logging.getLogger("gym")


@dataclass(frozen=True)
class CheckIn:
    member: str
    door: str


class Ledger:
    def __init__(self):
        self.rows = []

    async def insert(self, check_in):
        await asyncio.sleep(0.02)
        self.rows.append(check_in)


class Recorder:
    def __init__(self, ledger):
        self._ledger = ledger
        self._backlog = asyncio.Queue(maxsize=100)
        self._writer = None
        self._accepting = False

    def start(self):
        self._accepting = True
        self._writer = asyncio.create_task(self._write_forever())

    async def record(self, member, door="main"):
        if not self._accepting:
            raise RuntimeError("the recorder is closed")
        await self._backlog.put(CheckIn(member, door))

    async def _write_forever(self):
        while True:
            check_in = await self._backlog.get()
            try:
                await self._ledger.insert(check_in)
            except Exception:
                log.exception("could not save %s", check_in)
            finally:
                self._backlog.task_done()

    async def shutdown(self):
        self._accepting = False
        await self._backlog.join()
        self._writer.cancel()
        with suppress(asyncio.CancelledError):
            await self._writer


@asynccontextmanager
async def opening_hours(ledger):
    recorder = Recorder(ledger)
    recorder.start()
    try:
        yield recorder
    finally:
        await recorder.shutdown()


async def main():
    ledger = Ledger()
    members = ["Noor", "Pavel", "Imani", "Tom", "Yuki", "Greta"]
    async with opening_hours(ledger) as recorder:
        for member in members:
            await recorder.record(member)
            await asyncio.sleep(0)
    assert [row.member for row in ledger.rows] == members, ledger.rows


if __name__ == "__main__":
    asyncio.run(main())

# expect: missing-task-done
import asyncio
from dataclasses import dataclass

REJECT = object()


@dataclass
class Letter:
    text: str
    receipt: asyncio.Future


class Shift:
    def __init__(self, room):
        self._room = room
        self._task = asyncio.create_task(self._work())

    async def _work(self):
        while True:
            await self._room._sort_one()

    async def end_when_clear(self):
        await self._room._tray.join()
        self._task.cancel()


class Mailroom:
    def __init__(self, screens=None):
        self._tray = asyncio.Queue()
        self._screens = screens
        self._couriers = set()

    async def send(self, text):
        receipt = asyncio.get_running_loop().create_future()
        await self._tray.put(Letter(text, receipt))
        return await receipt

    async def _deliver(self, letter):
        letter.receipt.set_result("delivered")
        self._tray.task_done()

    async def _sort_one(self):
        item = await self._tray.get()
        match item:
            case Letter(text=text, receipt=receipt):
                if self._screens is not None:
                    for screen in self._screens:
                        try:
                            verdict = await screen(text)
                        except BaseException as error:
                            receipt.set_exception(error)
                            return
                        if verdict is REJECT:
                            receipt.set_exception(PermissionError(text))
                            return
                        item.text = verdict
                courier = asyncio.create_task(self._deliver(item))
                self._couriers.add(courier)
                courier.add_done_callback(self._couriers.discard)


async def no_adverts(text):
    return REJECT if "sale" in text else text


async def main():
    room = Mailroom([no_adverts])
    shift = Shift(room)
    for text in ("invoice", "big sale", "postcard"):
        try:
            print(await room.send(text))
        except PermissionError as error:
            print("refused", error)
    await shift.end_when_clear()


asyncio.run(main())

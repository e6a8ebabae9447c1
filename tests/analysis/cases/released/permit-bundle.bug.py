# expect: sentinel-skipped-on-error
import asyncio
from dataclasses import dataclass, field
from datetime import date


@dataclass
class Receipt:
    outcomes: list = field(default_factory=list)
    _settled: asyncio.Event = field(default_factory=asyncio.Event)

    async def wait(self):
        await self._settled.wait()


@dataclass
class Bundle:
    receipt: Receipt
    outstanding: int

    def note(self, outcome):
        self.receipt.outcomes.append(outcome)
        self.outstanding -= 1
        if self.outstanding <= 0:
            self.receipt._settled.set()


class PermitOffice:
    def __init__(self):
        self._tray = asyncio.Queue(20)
        self._staff = None

    def open(self):
        self._staff = asyncio.create_task(self._run_staff())

    async def _run_staff(self):
        async def officer():
            while True:
                form, bundle = await self._tray.get()
                try:
                    await self._review(form, bundle)
                except Exception as err:
                    print("review failed:", err)
                finally:
                    self._tray.task_done()

        await asyncio.gather(*[asyncio.create_task(officer()) for _ in range(2)])

    async def _review(self, form, bundle):
        starts = date.fromisoformat(form["starts"])
        try:
            await asyncio.sleep(0.01)
            bundle.note(f"{int(form['bays'])} bays from {starts}")
        except Exception as err:
            bundle.note(f"refused: {err}")

    async def lodge(self, forms):
        bundle = Bundle(Receipt(), len(forms))
        for form in forms:
            await self._tray.put((form, bundle))
        return bundle.receipt


async def main():
    office = PermitOffice()
    office.open()
    receipt = await office.lodge([{"starts": "2024-05-01", "bays": "2"}, {"starts": "next May", "bays": "1"}])
    await receipt.wait()
    print(receipt.outcomes)


asyncio.run(main())

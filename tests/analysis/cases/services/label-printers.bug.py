# expect: borrowed-item-not-returned
import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass, field


class LabelTooWide(Exception):
    pass


@dataclass
class Printer:
    name: str
    width: int = 20
    printed: list = field(default_factory=list)

    async def print_label(self, text):
        await asyncio.sleep(0.005)
        if len(text) > self.width:
            raise LabelTooWide(text)
        self.printed.append(text)


class PrinterPool:
    def __init__(self, printers):
        self._idle = asyncio.LifoQueue()
        for printer in printers:
            self._idle.put_nowait(printer)

    async def _checkout(self):
        return await self._idle.get()

    def _checkin(self, printer):
        self._idle.put_nowait(printer)

    @asynccontextmanager
    async def printer(self):
        printer = await self._checkout()
        yield printer
        self._checkin(printer)


async def label_jar(pool, text):
    try:
        async with pool.printer() as printer:
            await printer.print_label(text)
    except LabelTooWide:
        print("write this one by hand:", text)
        return False
    return True


async def main():
    pool = PrinterPool([Printer("pantry"), Printer("cellar")])
    jars = [
        "plum jam",
        "green tomato and apple chutney",
        "honey",
        "bread and butter pickles, extra dill",
        "marmalade",
        "quince jelly",
    ]
    outcomes = await asyncio.gather(*(label_jar(pool, jar) for jar in jars))
    assert sum(outcomes) == 4, outcomes


if __name__ == "__main__":
    asyncio.run(main())

# expect: nothing
import asyncio


class PrinterOverrun(Exception):
    pass


class SendWindow:
    """Counts the pages that the printer has said it has room for."""

    def __init__(self):
        self._credits = 0
        self._changed = asyncio.Condition()

    async def grant(self, pages):
        async with self._changed:
            self._credits += pages
            self._changed.notify_all()

    async def spend(self):
        async with self._changed:
            while self._credits <= 0:
                await self._changed.wait()
            self._credits -= 1


class Printer:
    tray_size = 2

    def __init__(self):
        self.tray = []
        self.printed = []

    def accept(self, page):
        if len(self.tray) >= self.tray_size:
            raise PrinterOverrun(page)
        self.tray.append(page)

    async def run(self, on_room, total):
        await asyncio.sleep(0.01)
        await on_room(self.tray_size)
        while len(self.printed) < total:
            await asyncio.sleep(0.01)
            finished, self.tray = self.tray, []
            self.printed.extend(finished)
            await on_room(len(finished))


class PrintClient:
    def __init__(self, printer):
        self._printer = printer
        self._window = SendWindow()

    async def on_window_update(self, pages):
        await self._window.grant(pages)

    async def print_page(self, page):
        await self._window.spend()
        self._printer.accept(page)


async def main():
    printer = Printer()
    client = PrintClient(printer)
    pages = ["poster", "flyer", "menu", "ticket", "map"]
    async with asyncio.TaskGroup() as group:
        group.create_task(printer.run(client.on_window_update, len(pages)))
        for page in pages:
            group.create_task(client.print_page(page))
    assert sorted(printer.printed) == sorted(pages)


if __name__ == "__main__":
    asyncio.run(main())

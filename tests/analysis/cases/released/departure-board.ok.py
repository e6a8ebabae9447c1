# expect: nothing
import asyncio
import threading
import time


class DirtyRows:
    def __init__(self):
        self._loop = asyncio.get_running_loop()
        self._rows = asyncio.Queue()
        self._marked = set()

    def add(self, row):
        if id(row) not in self._marked:
            self._marked.add(id(row))
            self._loop.call_soon_threadsafe(self._rows.put_nowait, row)

    async def take(self):
        row = await self._rows.get()
        self._marked.remove(id(row))
        return row


class Row:
    def __init__(self, board, train):
        self.board = board
        self.train = train
        self.status = "on time"

    def set_status(self, status):
        if status != self.status:
            self.status = status
            self.board.invalidate(self)


class Board:
    def __init__(self):
        self._dirty = DirtyRows()

    def add_row(self, train):
        row = Row(self, train)
        self._dirty.add(row)
        return row

    def invalidate(self, row):
        self._dirty.add(row)

    async def redraw(self):
        row = await self._dirty.take()
        return f"{row.train}: {row.status}"


def watch_signals(report):
    time.sleep(0.2)
    report("delayed")


async def main():
    board = Board()
    row = board.add_row("08:15")
    print(await board.redraw())
    threading.Thread(target=watch_signals, args=(row.set_status,), daemon=True).start()
    print(await board.redraw())


asyncio.run(main())

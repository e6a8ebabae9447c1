# expect: nothing
"""Boards subscribe to arrivals. A board that goes away takes its queue with it."""

import asyncio
import contextlib
import weakref


class Feed:
    def __init__(self):
        self._boards = weakref.WeakSet()

    def subscribe(self):
        board = asyncio.Queue(maxsize=8)
        self._boards.add(board)
        return board

    def announce(self, line):
        for board in tuple(self._boards):
            # A slow board skips an update: the next one replaces it anyway.
            with contextlib.suppress(asyncio.QueueFull):
                board.put_nowait(line)


async def display(board, rows):
    shown = []
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(0.3):
            while len(shown) < rows:
                route, minutes = (await board.get()).split()
                shown.append((route, int(minutes)))
    return shown


async def main():
    feed = Feed()
    screens = [asyncio.create_task(display(feed.subscribe(), rows)) for rows in (1, 2, 5)]
    for line in ("12 3", "47 9", "12 due"):
        feed.announce(line)
        await asyncio.sleep(0)
    small, medium, large = await asyncio.gather(*screens, return_exceptions=True)
    assert small == [("12", 3)] and len(medium) == 2 and isinstance(large, ValueError)


asyncio.run(main())

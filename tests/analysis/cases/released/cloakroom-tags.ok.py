# expect: nothing
import asyncio
import sys
import threading
import time
from contextlib import nullcontext


class Cloakroom:
    def __init__(self):
        self.__tags = {}
        self.__tags_guard = threading.Lock() if sys.platform != "wasi" else nullcontext()
        self.__sweeper = None

    async def open(self):
        if not self.__sweeper:
            self.__sweeper = asyncio.create_task(self.__sweep())

    async def shut(self):
        if self.__sweeper:
            self.__sweeper.cancel()

    def check_in(self, tag, keep_for):
        with self.__tags_guard:
            self.__tags[tag] = time.monotonic() + keep_for

    def hand_back(self, tag):
        with self.__tags_guard:
            return self.__tags.pop(tag, None)

    async def __sweep(self):
        while True:
            await asyncio.sleep(0.05)
            with self.__tags_guard:
                overdue = []
                for tag, until in self.__tags.items():
                    if time.monotonic() > until:
                        overdue.append(tag)
            for tag in overdue:
                self.hand_back(tag)


async def main():
    room = Cloakroom()
    await room.open()
    room.check_in("blue-7", 0.01)
    room.check_in("red-2", 60)
    await asyncio.sleep(0.2)
    print(room.hand_back("red-2") is not None)
    await room.shut()


asyncio.run(main())

# expect: close-leaves-waiter
import asyncio
import threading
from collections import deque


class Chute:
    def __init__(self):
        self._guard = threading.Lock()
        self._bags = deque()
        self._unwashed = 0
        self._sealed = False
        self._all_clean = asyncio.Event()
        self._all_clean.set()
        self.hatch = Hatch(self)

    def seal(self):
        with self._guard:
            self._sealed = True

    def _require_open(self):
        if self._sealed:
            raise RuntimeError("the chute is sealed")


class Hatch:
    def __init__(self, chute):
        self._chute = chute

    def put_nowait(self, bag):
        self._chute._require_open()
        with self._chute._guard:
            self._chute._bags.append(bag)
            self._chute._unwashed += 1
            self._chute._all_clean.clear()

    def get_nowait(self):
        self._chute._require_open()
        with self._chute._guard:
            return self._chute._bags.popleft()

    def task_done(self):
        self._chute._require_open()
        with self._chute._guard:
            self._chute._unwashed -= 1
            if self._chute._unwashed == 0:
                self._chute._all_clean.set()

    async def join(self):
        while True:
            with self._chute._guard:
                if self._chute._unwashed == 0:
                    break
            await self._chute._all_clean.wait()


async def main():
    chute = Chute()
    chute.hatch.put_nowait("towels")
    chute.hatch.put_nowait("sheets")
    waiting = asyncio.create_task(chute.hatch.join())
    print("washed", chute.hatch.get_nowait())
    chute.hatch.task_done()
    await asyncio.sleep(0.05)
    chute.seal()
    try:
        await waiting
    except RuntimeError as error:
        print(error)


asyncio.run(main())

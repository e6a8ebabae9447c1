# expect: nothing
import asyncio
import dataclasses
import threading
import time


class HatchWouldJam(Exception):
    pass


@dataclasses.dataclass
class Hatch:
    stock: dict
    _door: threading.Lock = dataclasses.field(default_factory=threading.Lock)
    _turn: asyncio.Lock = dataclasses.field(default_factory=asyncio.Lock)
    _loop_ident: int | None = None

    def _fetch(self, item):
        time.sleep(0.3)
        return self.stock[item]

    def ask(self, item):
        on_loop = threading.get_ident() == self._loop_ident
        if on_loop:
            try:
                asyncio.get_running_loop()
            except RuntimeError:
                on_loop = False
        if not self._door.acquire(blocking=not on_loop):
            raise HatchWouldJam(item)
        try:
            return self._fetch(item)
        finally:
            self._door.release()

    async def ask_soon(self, item):
        self._loop_ident = threading.get_ident()
        async with self._turn:
            loop = asyncio.get_running_loop()
            await loop.run_in_executor(None, self._door.acquire)
            try:
                return await asyncio.to_thread(self._fetch, item)
            finally:
                self._door.release()


def seasoning(hatch):
    return hatch.ask("salt")


async def make_soup(hatch):
    return await hatch.ask_soon("leeks")


async def make_stew(hatch):
    await asyncio.sleep(0.1)
    return seasoning(hatch)


async def main():
    hatch = Hatch({"leeks": 4, "salt": 1})
    dishes = await asyncio.gather(make_soup(hatch), make_stew(hatch), return_exceptions=True)
    print(dishes)


if __name__ == "__main__":
    asyncio.run(main())

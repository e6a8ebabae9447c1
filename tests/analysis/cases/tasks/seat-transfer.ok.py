# expect: nothing
import asyncio
from dataclasses import dataclass, field


@dataclass
class Coach:
    number: int
    seats: int
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


async def move(source, target):
    first, second = sorted((source, target), key=lambda coach: coach.number)
    async with first.lock, second.lock:
        left, right = source.seats, target.seats
        await asyncio.sleep(0)
        source.seats, target.seats = left - 1, right + 1


async def main():
    a, b = Coach(1, 40), Coach(2, 40)
    await asyncio.gather(move(a, b), move(b, a), move(a, b))
    assert (a.seats, b.seats) == (39, 41)


asyncio.run(main())

# expect: lock-self-deadlock
import asyncio
import threading
from dataclasses import dataclass


@dataclass(frozen=True)
class Expense:
    what: str
    amount: float
    currency: str


async def fetch_rate(currency):
    await asyncio.sleep(0.01)
    return {"EUR": 0.85, "CHF": 0.9, "NOK": 0.07}[currency]


class RateCache:
    """Exchange rates, shared between the event loop and the thread that writes reports."""

    def __init__(self, loader):
        self._loader = loader
        self._rates = {}
        self._guard = threading.Lock()

    def snapshot(self):
        with self._guard:
            return dict(self._rates)

    async def rate(self, currency):
        with self._guard:
            if currency not in self._rates:
                self._rates[currency] = await self._loader(currency)
            return self._rates[currency]


async def in_pounds(cache, expense):
    return expense.amount * await cache.rate(expense.currency)


def write_report(cache, total):
    for currency, rate in sorted(cache.snapshot().items()):
        print(f"1 {currency} = {rate} GBP")
    print(f"total: {total:.2f} GBP")


async def main():
    cache = RateCache(fetch_rate)
    expenses = [Expense("hotel", 240, "EUR"), Expense("train", 60, "CHF"), Expense("lunch", 20, "EUR")]
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(in_pounds(cache, expense)) for expense in expenses]
    await asyncio.to_thread(write_report, cache, sum(task.result() for task in tasks))


if __name__ == "__main__":
    asyncio.run(main())

# expect: nothing
"""Price the morning's orders. One bad order cancels the whole run."""

import asyncio

PRICES = {"rye": 340, "bagel": 120, "scone": 210}


async def cashier(orders: asyncio.Queue, bills: dict[int, int]) -> None:
    while True:
        number, loaf, count = await orders.get()
        await asyncio.sleep(0)
        bills[number] = PRICES[loaf] * int(count)
        orders.task_done()


async def price_all(slips) -> dict[int, int]:
    orders: asyncio.Queue = asyncio.Queue(2)
    bills: dict[int, int] = {}
    async with asyncio.TaskGroup() as group:
        staff = [group.create_task(cashier(orders, bills)) for _ in range(3)]
        for number, slip in enumerate(slips):
            await orders.put((number, *slip))
        await orders.join()
        for person in staff:
            person.cancel()
    return bills


async def main() -> None:
    assert await price_all([("rye", "2"), ("bagel", "6")]) == {0: 680, 1: 720}
    try:
        await price_all([("pretzel", "1")] + [("scone", "1")] * 20)
    except* KeyError as errors:
        print("not on the menu:", errors.exceptions)


asyncio.run(main())

# expect: nothing
import asyncio

balances = {"ana": 0}
guard = asyncio.Lock()


async def points_for(amount):
    await asyncio.sleep(0.001)
    return amount // 10


async def credit(purchases):
    while (purchase := await purchases.get()) is not None:
        member, amount = purchase
        earned = await points_for(amount)
        async with guard:
            balances[member] += earned


async def main():
    purchases = asyncio.Queue(maxsize=20)
    tills = [asyncio.create_task(credit(purchases)) for _ in range(3)]
    for _ in range(9):
        await purchases.put(("ana", 100))
    for _ in tills:
        await purchases.put(None)
    await asyncio.wait(tills)
    assert balances["ana"] == 90, balances


asyncio.run(main())

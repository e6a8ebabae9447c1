# expect: unguarded-shared-state
import asyncio

balances = {"ana": 0}


async def points_for(amount):
    await asyncio.sleep(0.001)
    return amount // 10


async def credit(purchases):
    while (purchase := await purchases.get()) is not None:
        member, amount = purchase
        balances[member] += await points_for(amount)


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

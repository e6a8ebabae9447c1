# expect: join-returns-early
import asyncio

SHOPS = {"north": [3, 4], "south": [5, 6], "east": [7]}


async def scrape(shop, prices):
    for price in SHOPS[shop]:
        await asyncio.sleep(0.005)
        await prices.put((shop, price))


async def tabulate(prices, table):
    while True:
        row = await prices.get()
        table.append(row)
        prices.task_done()


async def survey():
    prices, table = asyncio.Queue(maxsize=5), []
    scrapers = [asyncio.create_task(scrape(shop, prices)) for shop in SHOPS]
    clerk = asyncio.create_task(tabulate(prices, table))
    await prices.join()
    clerk.cancel()
    print(f"asked {len(scrapers)} shops")
    return table


result = asyncio.run(survey())
assert len(result) == 5, result

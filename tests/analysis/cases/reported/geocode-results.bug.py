# expect: full-queue-deadlock
import asyncio


async def geocode(requests, answers):
    while True:
        address = await requests.get()
        await answers.put((address, len(address)))


async def lookup(addresses):
    requests = asyncio.Queue(maxsize=4)
    answers = asyncio.Queue(maxsize=4)
    tasks = [asyncio.create_task(geocode(requests, answers)) for _ in range(2)]
    for address in addresses:
        await requests.put(address)
    try:
        return dict([await answers.get() for _ in addresses])
    finally:
        for task in tasks:
            task.cancel()


if __name__ == "__main__":
    found = asyncio.run(lookup([f"{n} High Street" for n in range(40)]))
    assert len(found) == 40

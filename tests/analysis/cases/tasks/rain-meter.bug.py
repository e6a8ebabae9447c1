# expect: ambiguous-sentinel
import asyncio
import statistics


async def sample(readings):
    for millimetres in (4, 2, 0, 7, 0, 5):
        await asyncio.sleep(0)
        await readings.put(millimetres)
    await readings.put(None)


async def summarise(readings):
    values = []
    while value := await readings.get():
        values.append(value)
    return {"days": len(values), "mean": statistics.mean(values)}


async def main():
    readings = asyncio.Queue(maxsize=10)
    _, report = await asyncio.gather(sample(readings), summarise(readings))
    print(report)
    assert report["days"] == 6


if __name__ == "__main__":
    asyncio.run(main())

# expect: nothing
import asyncio


async def status(path):
    await asyncio.sleep(0.001)
    return 404 if path.endswith("3") else 200


async def checker(paths, report):
    while not paths.empty():
        path = await paths.get()
        report[path] = await status(path)


async def main():
    paths = asyncio.Queue(maxsize=20)
    for n in range(12):
        paths.put_nowait(f"/page/{n}")
    report = {}
    await asyncio.gather(*(checker(paths, report) for _ in range(4)))
    assert len(report) == 12


if __name__ == "__main__":
    asyncio.run(main())

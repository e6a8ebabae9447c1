# expect: nothing
import asyncio


async def parse(raw):
    await asyncio.sleep(0)
    title, stamp = raw.split("|")
    return title, int(stamp)


async def reader(feeds: asyncio.Queue, entries: list, errors: list):
    while True:
        raw = await feeds.get()
        try:
            entries.append(await parse(raw))
        except Exception as exc:
            errors.append(exc)
        feeds.task_done()


async def main():
    feeds = asyncio.Queue(10)
    entries, errors = [], []
    readers = [asyncio.create_task(reader(feeds, entries, errors)) for _ in range(3)]
    for raw in ("a|1", "b|yesterday", "c|3"):
        await feeds.put(raw)
    await feeds.join()
    for task in readers:
        task.cancel()
    await asyncio.gather(*readers, return_exceptions=True)
    print(entries, errors)


asyncio.run(main())

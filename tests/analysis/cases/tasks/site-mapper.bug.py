# expect: missing-task-done
import asyncio

SITE = {"/": ["/a", "/b"], "/a": ["/b", "/"], "/b": ["/c"], "/c": []}


async def crawl(start):
    state = {"frontier": asyncio.Queue(maxsize=100), "seen": set()}

    async def visit(path):
        await asyncio.sleep(0)
        for link in SITE.get(path, ()):
            await state["frontier"].put(link)

    async def spider():
        while True:
            path = await state["frontier"].get()
            if path in state["seen"]:
                continue
            state["seen"].add(path)
            try:
                await visit(path)
            finally:
                state["frontier"].task_done()

    await state["frontier"].put(start)
    spiders = [asyncio.create_task(spider()) for _ in range(2)]
    await state["frontier"].join()
    for task in spiders:
        task.cancel()
    return state["seen"]


print(sorted(asyncio.run(crawl("/"))))

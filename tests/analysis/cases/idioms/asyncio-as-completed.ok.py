# expect: nothing
import asyncio


def as_completed(coros):
    done = asyncio.Queue()
    todo = {asyncio.ensure_future(c) for c in coros}

    def on_completion(f):
        todo.remove(f)
        done.put_nowait(f)

    async def wait_for_one():
        f = await done.get()
        return f.result()

    for f in todo:
        f.add_done_callback(on_completion)
    for _ in range(len(todo)):
        yield wait_for_one()


async def main():
    for f in as_completed([asyncio.sleep(0, i) for i in range(3)]):
        print(await f)


asyncio.run(main())

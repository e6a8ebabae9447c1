# expect: asyncio-queue-across-threads
import asyncio, threading


async def feed(q):
    await asyncio.sleep(0.1)
    await q.put(1)


async def main():
    q = asyncio.Queue(4)
    threading.Thread(target=asyncio.run, args=(feed(q),)).start()
    print(await q.get())


with asyncio.Runner() as runner:
    runner.run(main())

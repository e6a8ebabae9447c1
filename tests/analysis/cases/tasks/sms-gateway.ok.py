# expect: nothing
import asyncio


async def deliver(number, text):
    await asyncio.sleep(0.001)
    print(number, text)


async def sender(outbox):
    while True:
        number, text = await outbox.get()
        try:
            await deliver(number, text)
        except OSError as exc:
            print("delivery failed:", exc)
        finally:
            outbox.task_done()


async def main():
    outbox = asyncio.Queue(maxsize=10)
    async with asyncio.TaskGroup() as group:
        senders = [group.create_task(sender(outbox)) for _ in range(2)]
        for n in range(5):
            await outbox.put((f"555-010{n}", "Your parcel is here"))
        await outbox.join()
        for task in senders:
            task.cancel()


asyncio.run(main())

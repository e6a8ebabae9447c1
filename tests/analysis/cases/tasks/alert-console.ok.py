# expect: nothing
import asyncio


async def console(alerts, stop, shown):
    stopping = asyncio.create_task(stop.wait())
    while not stopping.done():
        getter = asyncio.create_task(alerts.get())
        try:
            await asyncio.wait({getter, stopping}, return_when=asyncio.FIRST_COMPLETED)
            if getter.done():
                shown.append(getter.result())
                alerts.task_done()
        finally:
            getter.cancel()


async def main():
    alerts, stop, shown = asyncio.Queue(maxsize=2), asyncio.Event(), []
    task = asyncio.create_task(console(alerts, stop, shown))
    for alert in ("disk", "fan", "power", "link"):
        await alerts.put(alert)
    await alerts.join()
    stop.set()
    await task
    assert len(shown) == 4


asyncio.run(main())

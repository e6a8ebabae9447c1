# expect: nothing
"""A supervisor relights the oven whenever a pizza puts it out."""

import asyncio
import logging

SECONDS = {"thin": 0.001, "deep": 0.003}


async def oven(counter, served):
    while True:
        base = await counter.get()
        try:
            await asyncio.sleep(SECONDS[base])
            served.append(base)
        finally:
            counter.task_done()


async def keep_lit(factory, *args):
    while True:
        try:
            return await factory(*args)
        except Exception as error:
            logging.warning("restarting %s after %r", factory.__name__, error)


async def evening(orders):
    counter, served = asyncio.Queue(3), []
    ovens = asyncio.gather(*(keep_lit(oven, counter, served) for _ in range(2)))
    try:
        for order in orders:
            await counter.put(order)
        await counter.join()
    finally:
        ovens.cancel()
        await asyncio.gather(ovens, return_exceptions=True)
    return served


assert len(asyncio.run(evening(["thin", "soup", "cake", "deep", "tea", "thin", "deep"]))) == 4

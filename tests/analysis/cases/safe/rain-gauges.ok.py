# expect: nothing
"""Merge the readings of several gauges, counting each gauge's sign-off."""

import asyncio
from collections import Counter
from typing import NamedTuple


class Reading(NamedTuple):
    gauge: str
    millimetres: float


class SignOff(NamedTuple):
    gauge: str
    error: Exception | None


async def read_gauge(name, lines, out):
    error = None
    try:
        for line in lines:
            await out.put(Reading(name, float(line)))
    except Exception as exc:
        error = exc
    await out.put(SignOff(name, error))


async def totals(logs):
    out = asyncio.Queue(maxsize=3)
    rain, broken = Counter(), []
    open_gauges = set(logs)
    async with asyncio.TaskGroup() as tg:
        for name, lines in logs.items():
            tg.create_task(read_gauge(name, lines, out))
        while open_gauges:
            match await out.get():
                case Reading(gauge, millimetres):
                    rain[gauge] += millimetres
                case SignOff(gauge, error):
                    open_gauges.remove(gauge)
                    if error is not None:
                        broken.append(gauge)
    return rain, broken


rain, broken = asyncio.run(totals({"roof": ["1", "2.5"], "shed": ["4", "ice", "1"], "pond": []}))
assert rain == {"roof": 3.5, "shed": 4} and broken == ["shed"]

# expect: nothing
import asyncio
import math
from dataclasses import dataclass, field
from typing import Any


@dataclass(order=True)
class Step:
    rank: float
    spec: Any = field(compare=False, default=None)


async def builder(steps, built):
    while (step := await steps.get()).spec is not None:
        await asyncio.sleep(0)
        built.append(step.spec["target"])


async def main():
    steps, built = asyncio.PriorityQueue(maxsize=16), []
    builders = [asyncio.create_task(builder(steps, built)) for _ in range(2)]
    for n, target in enumerate(["lib", "cli", "docs", "tests"]):
        await steps.put(Step(n // 2, {"target": target}))
    for _ in builders:
        await steps.put(Step(math.inf))
    await asyncio.gather(*builders)
    assert len(built) == 4


asyncio.run(main())

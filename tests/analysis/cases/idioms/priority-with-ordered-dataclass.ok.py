# expect: nothing
"""The payload is excluded from comparison."""

import dataclasses
from queue import PriorityQueue


@dataclasses.dataclass(order=True, frozen=True)
class Case:
    urgency: int
    details: dict = dataclasses.field(compare=False)


waiting: "PriorityQueue[Case]" = PriorityQueue(maxsize=2)
waiting.put(Case(1, {"bed": 4}))
waiting.put(Case(1, {"bed": 9}))
print(waiting.get(), waiting.get())

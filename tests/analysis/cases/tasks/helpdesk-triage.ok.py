# expect: nothing
import asyncio
import itertools
from dataclasses import dataclass

RANK = {"outage": 0, "billing": 1, "question": 2}


@dataclass
class Ticket:
    kind: str
    customer: str


class Desk:
    def __init__(self):
        self.waiting = asyncio.PriorityQueue(maxsize=20)
        self.order = itertools.count()

    async def open(self, ticket):
        await self.waiting.put((RANK[ticket.kind], next(self.order), ticket))

    async def next_ticket(self):
        entry = await self.waiting.get()
        return entry[-1]


async def main():
    desk = Desk()
    tickets = [Ticket("billing", "Ana"), Ticket("billing", "Raj"), Ticket("outage", "Li")]
    for ticket in tickets:
        await desk.open(ticket)
    for _ in tickets:
        print(await desk.next_ticket())


asyncio.run(main())

# expect: unguarded-shared-state
import asyncio
from dataclasses import dataclass, field


class Ledger:
    def __init__(self):
        self.entries = []

    async def record(self, member, cups):
        await asyncio.sleep(0.005)
        self.entries.append((member, cups))


@dataclass
class Card:
    member: str
    stamps: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class BaseServer:
    def __init__(self):
        self._requests = set()

    def on_request(self, verb, *args):
        task = asyncio.create_task(self.handle(verb, *args))
        self._requests.add(task)
        task.add_done_callback(self._requests.discard)

    async def handle(self, verb, *args):
        raise NotImplementedError

    async def drain(self):
        await asyncio.gather(*self._requests)


class LoyaltyServer(BaseServer):
    def __init__(self, members):
        super().__init__()
        self._ledger = Ledger()
        self.cards = {member: Card(member) for member in members}

    async def handle(self, verb, member, cups):
        card = self.cards[member]
        if verb == "stamp":
            await self._stamp(card, cups)
        elif verb == "redeem":
            await self._redeem(card, cups)

    async def _stamp(self, card, cups):
        balance = card.stamps + cups
        await self._ledger.record(card.member, cups)
        card.stamps = balance

    async def _redeem(self, card, cups):
        async with card.lock:
            if card.stamps >= cups * 5:
                await self._ledger.record(card.member, -cups * 5)
                card.stamps -= cups * 5


async def main():
    server = LoyaltyServer(["Noor"])
    for cups in (2, 1, 3):
        server.on_request("stamp", "Noor", cups)
    await server.drain()
    server.on_request("redeem", "Noor", 1)
    await server.drain()
    assert server.cards["Noor"].stamps == 1, server.cards["Noor"].stamps


if __name__ == "__main__":
    asyncio.run(main())

# expect: lock-self-deadlock
import asyncio
import threading
import time
from typing import NamedTuple


class Ticket(NamedTuple):
    value: str
    expires_at: float


class BranchLogin:
    def __init__(self):
        self.issued = 0

    async def issue(self):
        await asyncio.sleep(0.02)
        self.issued += 1
        return Ticket(f"ticket-{self.issued}", time.monotonic() + 600)


class TicketPolicyBase:
    def __init__(self, login):
        self._login = login
        self._ticket = None
        self._lock = threading.Lock()

    @property
    def _needs_ticket(self):
        return self._ticket is None or self._ticket.expires_at - time.monotonic() < 30

    def _stamp(self, headers):
        return {**headers, "Ticket": self._ticket.value}


class AsyncTicketPolicy(TicketPolicyBase):
    async def on_request(self, headers):
        with self._lock:
            if self._needs_ticket:
                self._ticket = await self._login.issue()
        return self._stamp(headers)


class StatementClient:
    def __init__(self, login):
        self._policy = AsyncTicketPolicy(login)

    async def statement(self, month):
        headers = await self._policy.on_request({"Accept": "text/csv"})
        await asyncio.sleep(0.005)
        return f"{month}.csv fetched with {headers['Ticket']}"


async def main():
    login = BranchLogin()
    client = StatementClient(login)
    for line in await asyncio.gather(*(client.statement(month) for month in ("jan", "feb", "mar"))):
        print(line)
    assert login.issued == 1


if __name__ == "__main__":
    asyncio.run(main())

# expect: nothing
import asyncio
import janus


class Ledger:
    def __init__(self):
        self._queue = janus.Queue(maxsize=8)
        self.total = 0

    def load(self, amounts):
        outbox = self._queue.sync_q
        for amount in amounts:
            outbox.put(amount)
        outbox.join()

    async def post(self):
        inbox = self._queue.async_q
        while True:
            amount = await inbox.get()
            if amount == 0:
                inbox.task_done()
                continue
            self.total += amount
            inbox.task_done()


async def main():
    ledger = Ledger()
    poster = asyncio.create_task(ledger.post())
    await asyncio.to_thread(ledger.load, [5, 0, 7])
    poster.cancel()
    assert ledger.total == 12


asyncio.run(main())

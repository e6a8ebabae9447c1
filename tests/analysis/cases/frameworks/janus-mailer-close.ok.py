# expect: nothing
import asyncio
import time
import janus


class Mailer:
    async def __aenter__(self):
        self.sent = []
        self.outbox = janus.Queue(32)
        self._worker = asyncio.create_task(asyncio.to_thread(self._deliver))
        return self

    def _deliver(self):
        while True:
            try:
                mail = self.outbox.sync_q.get()
            except janus.SyncQueueShutDown:
                return
            try:
                time.sleep(0.02)
                self.sent.append(mail)
            finally:
                self.outbox.sync_q.task_done()

    async def __aexit__(self, *exc):
        await self.outbox.async_q.join()
        await self.outbox.aclose()
        await self._worker


async def main():
    async with Mailer() as mailer:
        for number in range(10):
            await mailer.outbox.async_q.put(f"receipt {number}")
    assert len(mailer.sent) == 10, mailer.sent


asyncio.run(main())

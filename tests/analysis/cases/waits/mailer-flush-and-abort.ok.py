# expect: nothing
import asyncio
import logging


class Mailer:
    def __init__(self, deliver):
        self._deliver = deliver
        self._outgoing = asyncio.Queue(100)
        self._senders = []

    async def start(self):
        self._senders = [asyncio.create_task(self._send_loop()) for _ in range(2)]

    async def enqueue(self, mail):
        await self._outgoing.put(mail)

    async def _send_loop(self):
        while True:
            mail = await self._outgoing.get()
            try:
                await self._deliver(mail)
            except Exception:
                logging.exception("delivery failed")
            finally:
                self._outgoing.task_done()

    async def flush(self):
        await self._outgoing.join()

    def abort(self):
        for sender in self._senders:
            sender.cancel()

    async def aclose(self):
        await self.flush()
        for sender in self._senders:
            sender.cancel()
        await asyncio.gather(*self._senders, return_exceptions=True)


async def main():
    delivered = []

    async def deliver(mail):
        await asyncio.sleep(0.005)
        delivered.append(mail)

    mailer = Mailer(deliver)
    await mailer.start()
    for n in range(10):
        await mailer.enqueue(f"receipt {n}")
    await mailer.aclose()
    assert len(delivered) == 10
    spare = Mailer(deliver)
    await spare.start()
    await spare.enqueue("draft")
    spare.abort()


asyncio.run(main())

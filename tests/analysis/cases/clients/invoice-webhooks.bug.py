# expect: task-done-outside-finally
import asyncio
import json
import logging
from collections import defaultdict

log = logging.getLogger("webhooks")


class WebhookServer:
    def __init__(self):
        self._handlers = defaultdict(list)
        self._deliveries = asyncio.Queue(maxsize=100)
        self._dispatcher = None

    def on(self, topic):
        def register(handler):
            self._handlers[topic].append(handler)
            return handler

        return register

    def start(self):
        self._dispatcher = asyncio.create_task(self._dispatch_forever())

    async def receive(self, body):
        await self._deliveries.put(body)
        return 202

    async def _dispatch_one(self):
        body = await self._deliveries.get()
        event = json.loads(body)
        for handler in self._handlers[event["topic"]]:
            await handler(event)
        self._deliveries.task_done()

    async def _dispatch_forever(self):
        while True:
            try:
                await self._dispatch_one()
            except Exception as error:
                log.warning("delivery rejected: %r", error)

    async def shutdown(self):
        await self._deliveries.join()
        self._dispatcher.cancel()
        await asyncio.gather(self._dispatcher, return_exceptions=True)


server = WebhookServer()
paid = {}


@server.on("invoice.paid")
async def record_payment(event):
    await asyncio.sleep(0.005)
    paid[event["invoice"]] = int(event["amount"])


async def main():
    server.start()
    for invoice, amount in (("A-1", "120"), ("A-2", "12,50"), ("A-3", "75")):
        await server.receive(json.dumps({"topic": "invoice.paid", "invoice": invoice, "amount": amount}))
    await server.shutdown()
    assert paid == {"A-1": 120, "A-3": 75}, paid


if __name__ == "__main__":
    asyncio.run(main())

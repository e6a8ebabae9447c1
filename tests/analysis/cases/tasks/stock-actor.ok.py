# expect: nothing
import asyncio
from dataclasses import dataclass


@dataclass
class Request:
    sku: str
    count: int
    reply: asyncio.Future


class Warehouse:
    def __init__(self, stock):
        self._stock = stock
        self._mail = asyncio.Queue(maxsize=8)
        self.task = asyncio.create_task(self._serve())

    def _take(self, sku, count):
        if self._stock[sku] < count:
            raise ValueError(f"not enough {sku}")
        self._stock[sku] -= count
        return self._stock[sku]

    async def _serve(self):
        while True:
            req = await self._mail.get()
            if req.reply.done():
                continue
            try:
                req.reply.set_result(self._take(req.sku, req.count))
            except Exception as exc:
                req.reply.set_exception(exc)

    async def reserve(self, sku, count):
        req = Request(sku, count, asyncio.get_running_loop().create_future())
        await self._mail.put(req)
        return await req.reply


async def main():
    warehouse = Warehouse({"bolt": 5})
    for count in (3, 4, 1):
        try:
            print(await warehouse.reserve("bolt", count))
        except ValueError as exc:
            print(exc)
    warehouse.task.cancel()


asyncio.run(main())

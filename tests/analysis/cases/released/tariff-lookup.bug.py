# expect: worker-dies-on-error
import asyncio
import weakref


async def _serve(inbox, owner_ref):
    while entry := await inbox.get():
        if book := owner_ref():
            try:
                group = [entry]
                try:
                    while entry := inbox.get_nowait():
                        group.append(entry)
                except asyncio.QueueEmpty:
                    pass
                tickets = [pair[0] for pair in group]
                codes = [pair[1] for pair in group]
                try:
                    rates = await book.fetch_many(codes)
                    for ticket, rate in zip(tickets, rates):
                        ticket.set_result(rate)
                except Exception as err:
                    for ticket in tickets:
                        ticket.set_exception(err)
            finally:
                del book
        else:
            break


class TariffBook:
    def __init__(self, table):
        self._table = table
        self._loop = asyncio.get_running_loop()
        self._inbox = asyncio.Queue(64)
        self._server = self._loop.create_task(_serve(self._inbox, weakref.ref(self)))

    async def fetch_many(self, codes):
        await asyncio.sleep(0.1)
        return [float(self._table[code]) for code in codes]

    async def rate(self, code):
        assert not self._server.done()
        ticket = self._loop.create_future()
        await self._inbox.put((ticket, code))
        return await ticket


async def hurried(book):
    try:
        return await asyncio.wait_for(book.rate("tea"), 0.03)
    except TimeoutError:
        return None


async def main():
    book = TariffBook({"tea": "0.04", "wool": "0.11"})
    print(await hurried(book))
    print(await book.rate("wool"))


asyncio.run(main())

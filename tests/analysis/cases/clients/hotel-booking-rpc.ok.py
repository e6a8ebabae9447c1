# expect: nothing
import asyncio
import itertools
import json


class FrontDeskTransport:
    """An in-memory link to a front desk that hangs up after a number of replies."""

    def __init__(self, replies_before_restart):
        self._remaining = replies_before_restart
        self.reader = asyncio.StreamReader()

    def write(self, line):
        request = json.loads(line)
        if self._remaining == 0:
            self.reader.feed_eof()
            return
        self._remaining -= 1
        reply = {"id": request["id"], "result": f"room {100 + request['id']} for {request['guest']}"}
        self.reader.feed_data(json.dumps(reply).encode() + b"\n")


class BaseSession:
    def __init__(self, transport):
        self._transport = transport
        self._ids = itertools.count(1)
        self._pending = {}
        self._connected = False

    async def __aenter__(self):
        self._connected = True
        self._listener = asyncio.create_task(self._listen())
        return self

    async def __aexit__(self, *exc_info):
        self._listener.cancel()
        await asyncio.gather(self._listener, return_exceptions=True)

    async def _listen(self):
        try:
            async for line in self._transport.reader:
                self._dispatch(json.loads(line))
        finally:
            self._on_disconnect()

    def _dispatch(self, message):
        future = self._pending.pop(message["id"], None)
        if future is not None and not future.done():
            future.set_result(message["result"])

    def _on_disconnect(self):
        self._connected = False
        for future in self._pending.values():
            if not future.done():
                future.set_exception(ConnectionError("front desk hung up"))
        self._pending.clear()

    async def _call(self, **fields):
        if not self._connected:
            raise ConnectionError("not connected")
        request_id = next(self._ids)
        future = self._pending[request_id] = asyncio.get_running_loop().create_future()
        self._transport.write(json.dumps({"id": request_id, **fields}))
        return await future


class BookingClient(BaseSession):
    async def reserve(self, guest):
        return await self._call(guest=guest)


async def main():
    retry_later = []
    async with BookingClient(FrontDeskTransport(replies_before_restart=2)) as client:
        for guest in ("Amara", "Ben", "Chloe", "Dev"):
            try:
                print(await client.reserve(guest))
            except ConnectionError:
                retry_later.append(guest)
    assert retry_later == ["Chloe", "Dev"], retry_later


if __name__ == "__main__":
    asyncio.run(main())

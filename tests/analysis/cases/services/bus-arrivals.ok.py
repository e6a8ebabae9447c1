# expect: nothing
import asyncio

DELAYS = {"harbour": 0.0, "airport": 30.0, "stadium": 30.0, "market": 0.0}


class Response:
    def __init__(self, stop, on_close):
        self._stop = stop
        self._on_close = on_close

    async def read(self):
        await asyncio.sleep(0)
        return f"{self._stop}: next bus in {len(self._stop)} min"

    async def __aenter__(self):
        return self

    async def __aexit__(self, *exc_info):
        self._on_close()


class TransitClient:
    def __init__(self, max_open=2):
        self._slots = asyncio.Semaphore(max_open)

    async def _handshake(self, stop):
        if stop not in DELAYS:
            raise ConnectionError(f"no such stop: {stop}")
        await asyncio.sleep(DELAYS[stop])

    async def open(self, stop):
        await self._slots.acquire()
        try:
            await self._handshake(stop)
        except BaseException:
            self._slots.release()
            raise
        return Response(stop, on_close=self._slots.release)

    async def arrivals(self, stop):
        async with await self.open(stop) as response:
            return await response.read()


async def preview(client, stop):
    try:
        return await asyncio.wait_for(client.arrivals(stop), timeout=0.1)
    except (TimeoutError, ConnectionError):
        return f"{stop}: no live times"


async def main():
    client = TransitClient()
    for stop in ["harbour", "old mill", "airport", "stadium"]:
        print(await preview(client, stop))
    print("your stop:", await client.arrivals("market"))


if __name__ == "__main__":
    asyncio.run(main())

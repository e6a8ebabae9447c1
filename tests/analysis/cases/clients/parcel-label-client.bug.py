# expect: borrowed-item-not-returned
import asyncio
from dataclasses import dataclass
from http import HTTPStatus


@dataclass
class Response:
    status: HTTPStatus
    body: str = ""


class Courier:
    def __init__(self):
        self._seen = set()

    async def post(self, parcel):
        await asyncio.sleep(0.005)
        if parcel not in self._seen:
            self._seen.add(parcel)
            return Response(HTTPStatus.TOO_MANY_REQUESTS)
        return Response(HTTPStatus.OK, f"label for {parcel}")


class Throttle:
    def __init__(self, limit):
        self._slots = asyncio.Semaphore(limit)

    async def before_request(self):
        await self._slots.acquire()

    def after_request(self):
        self._slots.release()


class LabelClient:
    attempts = 3

    def __init__(self, courier, max_in_flight=2):
        self._courier = courier
        self._throttle = Throttle(max_in_flight)

    async def create_label(self, parcel):
        for attempt in range(self.attempts):
            await self._throttle.before_request()
            response = await self._courier.post(parcel)
            if response.status is HTTPStatus.TOO_MANY_REQUESTS:
                await asyncio.sleep(0.01 * 2**attempt)
                continue
            self._throttle.after_request()
            return response.body
        raise RuntimeError(f"the courier kept refusing {parcel}")


async def main():
    client = LabelClient(Courier())
    parcels = ["books", "kettle", "boots", "lamp"]
    labels = await asyncio.gather(*map(client.create_label, parcels))
    assert labels == [f"label for {parcel}" for parcel in parcels]


if __name__ == "__main__":
    asyncio.run(main())

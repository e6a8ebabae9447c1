# expect: stop-without-drain
import asyncio
import contextlib
import fastapi
from starlette.testclient import TestClient

saved = []


async def persist(orders):
    while True:
        order = await orders.get()
        try:
            await asyncio.sleep(0.1)
            saved.append(order)
        finally:
            orders.task_done()


@contextlib.asynccontextmanager
async def lifespan(api):
    api.state.orders = asyncio.Queue(maxsize=100)
    writer = asyncio.create_task(persist(api.state.orders))
    yield
    writer.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await writer


api = fastapi.FastAPI(lifespan=lifespan)


@api.post("/orders/{sku}", status_code=202)
async def place(sku: str, request: fastapi.Request):
    await request.app.state.orders.put(sku)


with TestClient(api) as client:
    for number in range(5):
        client.post(f"/orders/{number}")
assert len(saved) == 5, saved

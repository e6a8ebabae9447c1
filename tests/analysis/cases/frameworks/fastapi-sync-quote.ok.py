# expect: nothing
import asyncio
from concurrent.futures import Future
from contextlib import asynccontextmanager
from fastapi import FastAPI, Request
from fastapi.testclient import TestClient


async def pricer(requests):
    while True:
        amount, reply = await requests.get()
        reply.set_result(amount * 2)


@asynccontextmanager
async def lifespan(app):
    app.state.loop = asyncio.get_running_loop()
    app.state.requests = asyncio.Queue(64)
    task = asyncio.create_task(pricer(app.state.requests))
    yield
    task.cancel()


app = FastAPI(lifespan=lifespan)


@app.get("/quote/{amount}")
def quote(amount: int, request: Request):
    state = request.app.state
    rates = sorted(range(2_000_000), key=lambda rate: -rate)
    reply = Future()
    asyncio.run_coroutine_threadsafe(state.requests.put((amount, reply)), state.loop).result()
    return {"price": reply.result(), "top": rates[0]}


with TestClient(app) as client:
    assert client.get("/quote/4").json()["price"] == 8

# expect: blocking-queue-in-coroutine
import asyncio
import queue
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.responses import JSONResponse
from starlette.routing import Route
from starlette.testclient import TestClient


def render(name, results):
    results.put(f"<h1>{name}</h1>")


async def report(request):
    results = queue.Queue(1)
    name = request.path_params["name"]
    job = asyncio.create_task(run_in_threadpool(render, name, results))
    page = results.get()
    await job
    return JSONResponse({"page": page})


app = Starlette(routes=[Route("/report/{name}", report)])

if __name__ == "__main__":
    with TestClient(app) as client:
        assert "sales" in client.get("/report/sales").json()["page"]

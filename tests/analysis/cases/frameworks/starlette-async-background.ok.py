# expect: nothing
import asyncio
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.responses import JSONResponse
from starlette.routing import Route
from starlette.testclient import TestClient


async def remember(visits, path):
    if visits.full():
        visits.get_nowait()
    visits.put_nowait(path)


async def page(request):
    task = BackgroundTask(remember, request.app.state.visits, request.url.path)
    return JSONResponse({}, background=task)


async def recent(request):
    visits, paths = request.app.state.visits, []
    while not visits.empty():
        paths.append(visits.get_nowait())
    return JSONResponse(paths)


app = Starlette(routes=[Route("/recent", recent), Route("/p/{name}", page)])
app.state.visits = asyncio.Queue(2)
with TestClient(app) as client:
    for name in "abc":
        client.get(f"/p/{name}")
    assert client.get("/recent").json() == ["/p/b", "/p/c"]

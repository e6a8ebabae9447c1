# expect: nothing
import asyncio
import json

ROUTES = {}
clerk = None


class Clerk:
    def __init__(self, windows):
        global clerk
        self.windows = windows
        self.gate = None
        clerk = self

    def price(self, form):
        return round(float(form["grams"]) * 0.02, 2)


def route(path):
    def register(handler):
        ROUTES[path] = handler
        return handler

    return register


def leave_window():
    clerk.gate.release()


def enter_window():
    if clerk.gate is None:
        clerk.gate = asyncio.Semaphore(clerk.windows)
    return clerk.gate.acquire()


@route("/quote")
async def quote(body):
    form = json.loads(body)
    await enter_window()
    try:
        amount = await asyncio.to_thread(clerk.price, form)
    finally:
        leave_window()
    return {"amount": amount}


async def serve(path, body):
    try:
        return await ROUTES[path](body)
    except Exception as error:
        return {"error": str(error)}


async def main():
    Clerk(2)
    for grams in ("120", "heavy", "1,5", "40"):
        print(await serve("/quote", json.dumps({"grams": grams})))


asyncio.run(main())

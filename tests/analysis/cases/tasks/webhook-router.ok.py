# expect: nothing
import asyncio
import json
import logging

HANDLERS = {}


def on(kind):
    def register(fn):
        HANDLERS[kind] = fn
        return fn

    return register


@on("push")
async def push(event):
    print("build", event["ref"])


@on("issue")
async def issue(event):
    print("triage", int(event["number"]))


async def dispatch(inbox):
    while True:
        body = await inbox.get()
        try:
            event = json.loads(body)
            await HANDLERS[event["kind"]](event)
        except Exception:
            logging.exception("could not handle %r", body)
        finally:
            inbox.task_done()


async def main(bodies):
    inbox = asyncio.Queue(16)
    task = asyncio.create_task(dispatch(inbox))
    for body in bodies:
        await inbox.put(body)
    await inbox.join()
    task.cancel()


asyncio.run(main(['{"kind": "push", "ref": "main"}', '{"kind": "star"}', '{"kind": "issue", "number": "4"}']))

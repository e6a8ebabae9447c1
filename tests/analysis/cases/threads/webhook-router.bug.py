# expect: task-done-outside-finally, worker-dies-on-error
import json
import logging
import queue
import threading

log = logging.getLogger("hooks")
ROUTES = {}
inbox = queue.Queue(maxsize=32)


def on(event):
    def register(func):
        ROUTES[event] = func
        return func

    return register


@on("push")
def pushed(body):
    print("build", body["ref"])


@on("release")
def released(body):
    print("publish", body["tag"])


def dispatch():
    while True:
        event, raw = inbox.get()
        try:
            ROUTES[event](json.loads(raw))
            inbox.task_done()
        except Exception as exc:
            log.warning("dropped %s: %r", event, exc)


if __name__ == "__main__":
    threading.Thread(target=dispatch, daemon=True).start()
    inbox.put(("push", '{"ref": "main"}'))
    inbox.put(("star", "{}"))
    inbox.put(("release", '{"tag": "v2"}'))
    inbox.join()

# expect: nothing
import functools
import logging
import queue
import threading


def never_raises(fn):
    @functools.wraps(fn)
    def guarded(*args):
        try:
            return fn(*args)
        except Exception:
            logging.exception("%s failed", fn.__name__)

    return guarded


@never_raises
def deliver(address):
    if "@" not in address:
        raise ValueError(address)
    sent.append(address)


def postman():
    while True:
        address = outbox.get()
        deliver(address)
        outbox.task_done()


sent, outbox = [], queue.Queue(5)
threading.Thread(target=postman, daemon=True).start()
for address in ("a@x", "nobody", "b@x"):
    outbox.put(address)
outbox.join()
assert len(sent) == 2

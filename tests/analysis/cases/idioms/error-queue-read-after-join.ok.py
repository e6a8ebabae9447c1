# expect: nothing
"""At most one error per thread; the queue is inspected only after the joins."""

import queue
import threading


def parse(text, failures):
    try:
        int(text)
    except Exception as error:
        failures.put(error)


def check_all():
    failures = queue.Queue()
    threads = [threading.Thread(target=parse, args=(t, failures)) for t in ("1", "2")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    if not failures.empty():
        raise failures.get()


check_all()

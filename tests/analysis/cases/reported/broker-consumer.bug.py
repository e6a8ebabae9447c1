# expect: unbounded-executor-backlog
import itertools
import time
from concurrent.futures import ThreadPoolExecutor

handled = []


def messages():
    yield from itertools.count()


def handle(message):
    time.sleep(0.01)
    handled.append(message)


pool = ThreadPoolExecutor(2)
deadline = time.monotonic() + 0.2
for message in messages():
    pool.submit(handle, message)
    time.sleep(0.0002)
    if time.monotonic() > deadline:
        break
backlog = message - len(handled)
pool.shutdown(cancel_futures=True)
assert backlog < 20, backlog

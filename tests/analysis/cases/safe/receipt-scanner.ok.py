# expect: nothing
"""Total a stream of receipts with at most four in the executor at a time."""

import itertools
import queue
from concurrent.futures import ThreadPoolExecutor


def receipts():
    for n in itertools.count(1):
        yield "torn" if n % 9 == 0 else f"total {n}.50"


def read_total(text):
    return float(text.split()[1])


def in_order(pool, function, items, ahead=4):
    window = queue.Queue(ahead)
    for item in items:
        if window.full():
            yield window.get_nowait()
        window.put_nowait(pool.submit(function, item))
    while not window.empty():
        yield window.get_nowait()


def spend_up_to(budget):
    spent = unreadable = 0
    with ThreadPoolExecutor(2) as pool:
        for scan in in_order(pool, read_total, receipts()):
            try:
                spent += scan.result()
            except IndexError:
                unreadable += 1
            if spent >= budget:
                return spent, unreadable


if __name__ == "__main__":
    assert spend_up_to(100) == (102.5, 1)

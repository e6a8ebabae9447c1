# expect: nothing
import threading
from contextlib import suppress as ignoring
from queue import Empty as NothingLeft
from queue import Queue


def sweep(stale, removed):
    with ignoring(NothingLeft):
        while stale.qsize():
            removed.append(stale.get(False))


def main():
    stale = Queue(maxsize=40)
    for key in range(40):
        stale.put_nowait(key)
    removed = []
    sweepers = [threading.Thread(target=sweep, args=(stale, removed)) for _ in range(3)]
    for s in sweepers:
        s.start()
    for s in sweepers:
        s.join()
    assert sorted(removed) == list(range(40))


main()

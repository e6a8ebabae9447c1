# expect: nothing
"""List descendants. Only the coordinator submits jobs or touches the result."""

import queue
from concurrent.futures import ThreadPoolExecutor

REGISTER = {
    "Edith": ["Frank", "Grace"],
    "Frank": ["Hal", "Iris"],
    "Grace": ["Jon"],
    "Hal": [],
    "Jon": ["Kit"],
    "Kit": [],
}


def children_of(name):
    return REGISTER[name]


def descendants(ancestor):
    finished = queue.SimpleQueue()
    pending, found, missing = {}, set(), set()
    with ThreadPoolExecutor(max_workers=2) as archive:

        def look_up(name):
            future = archive.submit(children_of, name)
            pending[future] = name
            future.add_done_callback(finished.put)

        look_up(ancestor)
        while pending:
            future = finished.get()
            name = pending.pop(future)
            if future.exception():
                missing.add(name)
                continue
            for child in set(future.result()) - found:
                found.add(child)
                look_up(child)
    return found, missing


found, missing = descendants("Edith")
assert len(found) == 6 and missing == {"Iris"}

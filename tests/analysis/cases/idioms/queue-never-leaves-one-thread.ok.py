# expect: nothing
"""A Queue used as a plain FIFO inside one call."""

from queue import Queue


def reachable(links, origin):
    seen = {origin}
    frontier = Queue()
    frontier.put(origin)
    while not frontier.empty():
        for neighbour in links[frontier.get()]:
            if neighbour not in seen:
                seen.add(neighbour)
                frontier.put(neighbour)
    return seen


assert reachable({1: [2], 2: [1, 3], 3: []}, 1) == {1, 2, 3}

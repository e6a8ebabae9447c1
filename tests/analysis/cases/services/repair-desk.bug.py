# expect: priority-without-tie-breaker
"""Work through a building's repair requests, the most urgent first."""

import enum
import queue
import threading
from dataclasses import dataclass
from typing import NamedTuple


class Urgency(enum.IntEnum):
    EMERGENCY = 0
    SOON = 1
    ROUTINE = 2


@dataclass
class Request:
    flat: str
    problem: str
    urgency: Urgency = Urgency.ROUTINE


class _Entry(NamedTuple):
    rank: int
    request: Request


class Backlog:
    def __init__(self, limit=50):
        self._entries = queue.PriorityQueue(limit)

    def add(self, request):
        """Return whether there was room for the request."""
        try:
            self._entries.put_nowait(_Entry(request.urgency, request))
        except queue.Full:
            return False
        return True

    def __iter__(self):
        while True:
            try:
                entry = self._entries.get_nowait()
            except queue.Empty:
                return
            yield entry.request


def do_rounds(backlog, visited):
    for request in backlog:
        visited.append(request.flat)


def main():
    backlog = Backlog()
    backlog.add(Request("2a", "door squeaks"))
    backlog.add(Request("5c", "burst pipe", Urgency.EMERGENCY))
    backlog.add(Request("1b", "bulb out"))
    backlog.add(Request("3d", "cold radiator", Urgency.SOON))
    visited = []
    caretaker = threading.Thread(target=do_rounds, args=(backlog, visited))
    caretaker.start()
    caretaker.join()
    assert visited == ["5c", "3d", "2a", "1b"]


if __name__ == "__main__":
    main()

# expect: nothing
import functools
import heapq
import queue
from concurrent.futures import ThreadPoolExecutor


@functools.total_ordering
class ByTime:
    def __eq__(self, other):
        return self.minute == other.minute

    def __lt__(self, other):
        return self.minute < other.minute


class Call(ByTime):
    def __init__(self, clock, room):
        hours, minutes = map(int, clock.split(":"))
        self.minute = hours * 60 + minutes
        self.room = room


def book(calls, floor):
    for clock, room, suite in floor:
        calls.put((not suite, Call(clock, room)))


def main():
    floors = [
        [("06:30", 101, False), ("07:00", 102, False)],
        [("06:30", 201, False), ("dawn", 202, False)],
        [("08:00", 301, True)],
    ]
    calls = queue.PriorityQueue(maxsize=sum(map(len, floors)))
    with ThreadPoolExecutor() as porters:
        rounds = [porters.submit(book, calls, floor) for floor in floors]
    print("floors to ask again:", [n for n, done in enumerate(rounds, 1) if done.exception()])
    sheet = [calls.get()[1] for _ in range(calls.qsize())]
    assert sheet[0].room == 301
    assert {call.room for call in heapq.nsmallest(2, sheet)} == {101, 201}


main()

# expect: nothing
import enum
import itertools
import queue


class Urgency(enum.IntEnum):
    HIGH = 0
    NORMAL = 1


class Bus:
    def __init__(self):
        self._events = queue.PriorityQueue(256)
        self._ticket = itertools.count().__next__

    def post(self, handler, urgency=Urgency.NORMAL, **data):
        self._events.put((urgency, self._ticket(), handler, data))

    def dispatch(self):
        while not self._events.empty():
            *_, handler, data = self._events.get()
            handler(**data)


bus = Bus()
bus.post(lambda key: print("key", key), key="q")
bus.post(lambda x, y: print("click", x, y), x=1, y=2)
bus.post(lambda: print("quit"), Urgency.HIGH)
bus.dispatch()

# expect: nothing
"""Each bay passes the closing notice on to the next."""

import enum
import queue
import threading
from dataclasses import dataclass, field


class Notice(enum.Enum):
    CLOSING = "closing"


@dataclass
class CarWash:
    bays: int = 3
    lane: queue.Queue = field(default_factory=lambda: queue.Queue(maxsize=4))
    takings: list = field(default_factory=list)

    def __post_init__(self):
        self.threads = [threading.Thread(target=self.bay) for _ in range(self.bays)]

    def cars(self):
        yield from iter(self.lane.get, Notice.CLOSING)
        # The notice was the last thing in the lane, so there is room to put it back.
        self.lane.put(Notice.CLOSING)

    def bay(self):
        for programme in self.cars():
            try:
                self.takings.append({"rinse": 4, "wax": 11}[programme])
            except Exception as error:
                print("no such programme:", error)

    def __enter__(self):
        for thread in self.threads:
            thread.start()
        return self

    def __exit__(self, *_):
        self.lane.put(Notice.CLOSING)
        for thread in self.threads:
            thread.join()


with CarWash() as wash:
    for programme in ["wax", "rinse", "polish", "wax"] * 3:
        wash.lane.put(programme)
assert sum(wash.takings) == 78

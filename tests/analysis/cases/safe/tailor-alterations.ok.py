# expect: nothing
"""Jobs are dataclasses, and singledispatch picks the method for each."""

import queue
import threading
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import singledispatchmethod


@dataclass(frozen=True, slots=True)
class Hem:
    centimetres: str


@dataclass(frozen=True, slots=True)
class ShutShop:
    pass


class Tailor:
    def __init__(self):
        self.rail = queue.Queue(3)
        self.working = True
        self.earned = 0.0

    @singledispatchmethod
    def do(self, job):
        raise TypeError(f"cannot do {job!r}")

    @do.register
    def _hem(self, job: Hem):
        self.earned += 8 + float(job.centimetres)

    @do.register
    def _shut(self, job: ShutShop):
        self.working = False

    def __call__(self):
        while self.working:
            job = self.rail.get()
            # A job that cannot be done is not charged for.
            with ExitStack() as after, suppress(Exception):
                after.callback(self.rail.task_done)
                self.do(job)


tailor = Tailor()
shop = threading.Thread(target=tailor)
shop.start()
for job in (Hem("2"), "resole boots", Hem("a bit"), Hem("4"), ShutShop()):
    tailor.rail.put(job)
tailor.rail.join()
shop.join()
assert tailor.earned == 22

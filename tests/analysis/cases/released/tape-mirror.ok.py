# expect: nothing
import hashlib
import sys
import time
import tracemalloc
from queue import Queue
from threading import Thread

SLICE = 256 * 1024


class Hand(Thread):
    def __init__(self, chores, receipts, faults):
        super().__init__(daemon=True)
        self.chores, self.receipts, self.faults = chores, receipts, faults
        self.start()

    def run(self):
        while True:
            chore = self.chores.get()
            if chore is None:
                self.chores.task_done()
                break
            if self.faults.empty():
                try:
                    action, values = chore
                    self.receipts.put(action(*values))
                except Exception as fault:
                    self.faults.put(fault)
            self.chores.task_done()


class Crew:
    def __init__(self, size):
        self.receipts = Queue()
        self.faults = Queue()
        self.chores = Queue(size)
        self.size = size

    def assign(self, action, *values):
        self.chores.put((action, values))

    def muster(self):
        for _ in range(self.size):
            Hand(self.chores, self.receipts, self.faults)

    def collect(self):
        for _ in range(self.size):
            self.chores.put(None)
        self.chores.join()
        if not self.faults.empty():
            raise self.faults.get()
        return self.receipts


def copy_slice(index, payload):
    time.sleep(0.03)
    return index, hashlib.sha1(payload).hexdigest()


def mirror(tape, length):
    crew = Crew(3)
    crew.muster()
    for index in range(length // SLICE):
        payload = tape.read(SLICE)
        crew.assign(copy_slice, index, payload)
    return crew.collect()


if __name__ == "__main__":
    tracemalloc.start()
    with open("/dev/zero", "rb") as source:
        mirror(source, 120 * SLICE)
    sys.exit(1 if tracemalloc.get_traced_memory()[1] > 24 * SLICE else 0)

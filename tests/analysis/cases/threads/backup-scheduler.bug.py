# expect: unorderable-sentinel
import itertools
import queue
import threading
import time


class Scheduler(threading.Thread):
    def __init__(self):
        super().__init__(daemon=True)
        self._jobs = queue.PriorityQueue(100)
        self._order = itertools.count()

    def add(self, rank, volume):
        self._jobs.put((rank, next(self._order), volume))

    def finish(self):
        self._jobs.put(None)
        self.join()

    def run(self):
        while True:
            entry = self._jobs.get()
            if entry is None:
                break
            time.sleep(0.05)
            print("copied", entry[2])


if __name__ == "__main__":
    scheduler = Scheduler()
    scheduler.start()
    for rank, volume in [(2, "home"), (1, "db"), (2, "mail"), (3, "logs")]:
        scheduler.add(rank, volume)
    scheduler.finish()

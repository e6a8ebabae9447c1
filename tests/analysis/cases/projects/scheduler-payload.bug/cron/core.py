from queue import PriorityQueue

from .model import Job


class Scheduler:
    def __init__(self):
        self._jobs = PriorityQueue(50)

    def add(self, job: Job):
        self._jobs.put((job.rank, job))

    def due(self):
        while not self._jobs.empty():
            yield self._jobs.get()[1]

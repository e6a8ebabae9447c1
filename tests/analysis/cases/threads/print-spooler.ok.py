# expect: nothing
import itertools
import queue
import threading
from typing import NamedTuple


class Job(NamedTuple):
    urgency: float
    number: int
    options: dict | None


def spooler():
    jobs = queue.PriorityQueue(maxsize=12)
    take_number = itertools.count().__next__

    def submit(urgency, options):
        jobs.put(Job(urgency, take_number(), options))

    def serve():
        while (job := jobs.get()).options is not None:
            print("printing", job.options)

    return submit, threading.Thread(target=serve)


if __name__ == "__main__":
    submit, printer = spooler()
    printer.start()
    for copies in range(6):
        submit(1, {"copies": copies})
    submit(float("inf"), None)
    printer.join()

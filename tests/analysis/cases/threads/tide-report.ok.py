# expect: nothing
import time
from queue import Queue
from threading import Thread

HARBOURS = {"Leith": 4.1, "Oban": 3.2, "Wick": 2.8}


class Survey(Thread):
    def __init__(self, harbours):
        super().__init__()
        self.harbours = harbours
        self.readings = Queue(maxsize=10)

    def run(self):
        try:
            for name, height in self.harbours.items():
                time.sleep(0.1)
                self.readings.put((name, height))
        finally:
            self.readings.put(None)

    def __iter__(self):
        while (reading := self.readings.get()) is not None:
            yield reading


def report():
    survey = Survey(HARBOURS)
    survey.start()
    table = dict(survey)
    survey.join()
    return table


if __name__ == "__main__":
    heights = report()
    print("highest tide:", max(heights, key=heights.get))

# expect: nothing
"""The producer is known to be finished BEFORE empty() is read, so nothing is lost."""

import queue
import threading

readings = queue.Queue(maxsize=5)
finished = threading.Event()


def sample():
    try:
        for value in range(5):
            readings.put(value)
    finally:
        finished.set()


sensor = threading.Thread(target=sample)
sensor.start()
while not (finished.is_set() and readings.empty()):
    try:
        print(readings.get(timeout=0.02))
    except queue.Empty:
        continue
sensor.join()

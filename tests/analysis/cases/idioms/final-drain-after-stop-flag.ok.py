# expect: nothing
"""The flag is set after the last put; the only consumer then clears what is left."""

import queue
import threading

notes = queue.Queue(maxsize=10)
closing = threading.Event()


def file_one():
    try:
        note = notes.get(timeout=0.02)
    except queue.Empty:
        return
    print("filed", note)


def archive():
    while not closing.is_set():
        file_one()
    while not notes.empty():
        file_one()


archivist = threading.Thread(target=archive)
archivist.start()
try:
    for number in range(10):
        notes.put(number)
finally:
    closing.set()
archivist.join()

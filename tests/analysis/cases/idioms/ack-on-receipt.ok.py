# expect: nothing
"""join() here means "received"; the thread join means "handled"."""

import queue
import threading

letters = queue.Queue(maxsize=4)


def receive():
    while True:
        letter = letters.get()
        letters.task_done()
        if letter is None:
            return
        try:
            print(int(letter))
        except Exception as error:
            print("unreadable", error)


porter = threading.Thread(target=receive)
porter.start()
try:
    letters.put("1")
    letters.put("x")
finally:
    letters.put(None)
letters.join()
porter.join()

# expect: nothing
"""The sender settles the nudge itself and the worker skips it: one ack per put."""

import queue
import threading

NUDGE = object()
chores = queue.Queue(maxsize=4)


def work():
    while True:
        chore = chores.get()
        if chore is NUDGE:
            continue
        try:
            print("did", chore)
        except Exception:
            pass
        finally:
            chores.task_done()


def nudge():
    chores.put(NUDGE)
    chores.task_done()


threading.Thread(target=work, daemon=True).start()
chores.put("dishes")
nudge()
chores.join()

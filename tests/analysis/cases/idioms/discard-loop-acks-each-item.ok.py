# expect: nothing
"""Throwing items away: nothing between get and task_done can fail."""

import queue


def abandon(backlog):
    while True:
        try:
            backlog.get_nowait()
        except queue.Empty:
            return
        else:
            backlog.task_done()


backlog = queue.Queue(maxsize=4)
for number in range(4):
    backlog.put(number)
abandon(backlog)
backlog.join()

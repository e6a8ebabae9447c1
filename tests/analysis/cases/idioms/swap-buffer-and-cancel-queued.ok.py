# expect: nothing
import queue


class Outbox:
    def __init__(self):
        self._batches = queue.Queue(8)
        self._current = []

    def _rotate(self):
        self._current = []

    def add(self, row):
        self._current.append(row)
        if len(self._current) == 2:
            self._batches.put(self._current)
            self._rotate()

    def discard_queued(self):
        q = self._batches
        with q.all_tasks_done:
            dropped = len(q.queue)
            q.queue.clear()
            q.unfinished_tasks -= dropped
            if not q.unfinished_tasks:
                q.all_tasks_done.notify_all()
            q.not_full.notify_all()
        return dropped


outbox = Outbox()
for n in range(7):
    outbox.add(n)
assert outbox.discard_queued() == 3

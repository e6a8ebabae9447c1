# expect: nothing
import queue
import threading


class Spool:
    TRANSIENT = (queue.Full, queue.Empty)

    def __init__(self):
        self._lines = queue.Queue(4)
        self.dropped = []

    def offer(self, line):
        try:
            if not self._lines.full():
                self._lines.put(line, block=False)
                return
        except self.TRANSIENT:
            pass
        self.dropped.append(line)

    def next_line(self):
        try:
            return self._lines.get(timeout=0.01)
        except self.TRANSIENT:
            return None


spool = Spool()
threads = [threading.Thread(target=spool.offer, args=(str(n),)) for n in range(9)]
for t in threads:
    t.start()
for t in threads:
    t.join()
assert len(list(iter(spool.next_line, None))) + len(spool.dropped) == 9

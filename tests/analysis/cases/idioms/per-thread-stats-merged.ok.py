# expect: nothing
import collections
import queue
import threading


class Stats:
    def __init__(self):
        self.words = collections.Counter()
        self.lines = 0

    def add(self, line):
        self.lines += 1
        for word in line.split():
            self.words[word] += 1


def tally(lines, stats):
    for line in iter(lines.get, None):
        stats.add(line)


lines = queue.Queue(4)
shares = [Stats() for _ in range(3)]
threads = [threading.Thread(target=tally, args=(lines, share)) for share in shares]
for t in threads:
    t.start()
for line in ["a b"] * 10 + [None] * len(threads):
    lines.put(line)
for t in threads:
    t.join()
assert sum(s.lines for s in shares) == 10

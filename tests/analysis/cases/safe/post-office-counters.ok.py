# expect: nothing
"""A postcode always goes to the same counter, so each tally has one owner."""

import collections
import queue
import threading
import zlib


class Counter(threading.Thread):
    def __init__(self):
        threading.Thread.__init__(self)
        self.tray = queue.Queue(3)
        self.grams = collections.defaultdict(int)
        self.returned = []
        self.start()

    def __iter__(self):
        return self

    def __next__(self):
        letter = self.tray.get()
        if letter is None:
            raise StopIteration
        return letter

    def run(self):
        for postcode, weight in self:
            try:
                grams = int(weight)
                self.grams[postcode] += grams
            except Exception:
                self.returned.append(postcode)

    def shut(self):
        self.tray.put(None)
        self.join()


def weigh_post(letters):
    counters = [Counter() for _ in range(3)]
    try:
        for postcode, weight in letters:
            counters[zlib.crc32(postcode.encode()) % len(counters)].tray.put((postcode, weight))
    finally:
        collections.deque(map(Counter.shut, counters), maxlen=0)
    return dict(collections.ChainMap(*(dict(c.grams) for c in counters)))


totals = weigh_post([("N1", "20"), ("E8", "100"), ("N1", "35"), ("W4", "heavy")])
assert totals == {"N1": 55, "E8": 100}

# expect: unorderable-sentinel
import itertools
import queue
import threading
import time


class Spooler:
    def __init__(self):
        self.jobs = queue.PriorityQueue(20)
        self.order = itertools.count()
        self.thread = threading.Thread(target=self.loop, daemon=True)
        self.thread.start()

    def loop(self):
        while True:
            entry = self.jobs.get()
            if entry is None:
                return
            time.sleep(0.02)
            print(entry[2])

    def submit(self, rank, doc):
        self.jobs.put((rank, next(self.order), doc))

    def close(self):
        self.jobs.put(None)
        self.thread.join()


spooler = Spooler()
for doc in ("memo", "invoice", "poster"):
    spooler.submit(1, doc)
spooler.close()

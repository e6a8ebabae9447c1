# expect: nothing
import sys
import threading
import time
from queue import Empty, Queue


class MirrorTester(threading.Thread):
    def __init__(self, candidates):
        threading.Thread.__init__(self, daemon=True)
        self.candidates = candidates

    def run(self):
        while True:
            try:
                host = self.candidates.get_nowait()
            except Empty:
                break
            try:
                time.sleep(0.01)
                print("reachable", host)
            except Exception as e:
                print("skipped", e)
            finally:
                self.candidates.task_done()


def refresh():
    candidates = Queue()
    for n in range(3):
        candidates.put("mirror%d" % n)
    for _ in range(8):
        MirrorTester(candidates).start()
    candidates.join()


for _ in range(4):
    refresh()
time.sleep(0.2)
if threading.active_count() > 1:
    sys.exit("%d threads alive" % threading.active_count())

# expect: nothing
import gevent
import gevent.queue as gq


class Warmer:
    def __init__(self):
        self.keys = gq.JoinableQueue(5)
        self.warmed = 0

    def _work(self):
        while True:
            self.keys.get()
            try:
                gevent.sleep(0.01)
                self.warmed += 1
            finally:
                self.keys.task_done()

    def run(self, keys):
        workers = [gevent.spawn(self._work) for _ in range(3)]
        for key in keys:
            self.keys.put(key)
        while not self.keys.join(timeout=0.5):
            print(len(self.keys), "left")
        gevent.killall(workers)


warmer = Warmer()
warmer.run(range(12))
assert warmer.warmed == 12

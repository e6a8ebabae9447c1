# expect: nothing
import queue
import threading


class Router:
    def __init__(self, lanes):
        self._lanes = {n: queue.Queue(4) for n in range(lanes)}
        self.totals = {n: 0 for n in self._lanes}
        self._threads = [threading.Thread(target=self._run, args=item) for item in self._lanes.items()]
        for thread in self._threads:
            thread.start()

    def _run(self, lane, inbox):
        while (amount := inbox.get()) is not None:
            self.totals[lane] += amount

    def route(self, key, amount):
        self._lanes[key % len(self._lanes)].put(amount)

    def close(self):
        for inbox in self._lanes.values():
            inbox.put(None)
        for thread in self._threads:
            thread.join()


router = Router(3)
for n in range(10):
    router.route(n, n)
router.close()
assert sum(router.totals.values()) == 45

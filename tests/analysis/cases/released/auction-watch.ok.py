# expect: nothing
import sys
import threading


class Subscription:
    def __init__(self, bids, watcher):
        self._bids = iter(bids)
        self._watcher = watcher
        self._dropped = False
        self._runner = None

    def begin(self):
        self._runner = threading.Thread(target=self._relay)
        self._runner.start()

    def end(self):
        self._dropped = True
        if threading.current_thread() is self._runner:
            return
        self._runner.join()

    def _relay(self):
        try:
            while not self._dropped:
                self._watcher.saw(int(next(self._bids)))
        except StopIteration:
            pass
        except Exception as problem:
            if not self._dropped:
                self._watcher.failed(problem)


class ReserveWatcher:
    def __init__(self, reserve):
        self.reserve = reserve
        self.subscription = None
        self.met = threading.Event()

    def saw(self, bid):
        if bid >= self.reserve:
            self.subscription.end()
            self.met.set()

    def failed(self, problem):
        print("feed failed:", problem)


def follow(bids, watcher):
    return Subscription(bids, watcher)


def main():
    watcher = ReserveWatcher(100)
    watcher.subscription = follow(["40", "85", "120", "130"], watcher)
    watcher.subscription.begin()
    if not watcher.met.wait(1):
        sys.exit("the sale was never recorded")


main()

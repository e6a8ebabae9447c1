# expect: unpicklable-item
import multiprocessing
import sys
import traceback


class Outcome:
    def __init__(self, name, error=None):
        self.name, self.error = name, error


class Runner(multiprocessing.Process):
    def __init__(self, name, outcomes):
        super().__init__(name=name)
        self.outcomes = outcomes

    def report(self, error=None):
        self.outcomes.put(Outcome(self.name, error))

    def run(self):
        try:
            int(self.name)
        except Exception:
            self.report(sys.exc_info())
        else:
            self.report()


if __name__ == "__main__":
    outcomes = multiprocessing.Queue(4)
    runners = [Runner(name, outcomes) for name in ("1", "two")]
    for r in runners:
        r.start()
    got = [outcomes.get() for _ in runners]
    for r in runners:
        r.join()
    assert sum(o.error is not None for o in got) == 1

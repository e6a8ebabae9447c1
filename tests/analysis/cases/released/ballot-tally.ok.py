# expect: nothing
import os
import queue
import sys
import threading


class Counter(threading.Thread):
    def __init__(self, inbox, totals):
        super().__init__(daemon=True)
        self._inbox = inbox
        self._totals = totals

    def run(self):
        while True:
            choice = self._inbox.get()
            try:
                self._totals[choice] = self._totals.get(choice, 0) + 1
            finally:
                self._inbox.task_done()


class Precinct:
    _known = {}
    _guard = threading.RLock()

    def __new__(cls, district):
        with cls._guard:
            if district not in cls._known:
                made = super().__new__(cls)
                made._prepare()
                cls._known[district] = made
            return cls._known[district]

    def _prepare(self):
        self.totals = {}
        self._hire_counters()
        os.register_at_fork(after_in_child=self._hire_counters)

    def _hire_counters(self):
        self._ballots = queue.Queue(5000)
        counter = Counter(self._ballots, self.totals)
        counter.start()

    def cast(self, choice):
        try:
            self._ballots.put(choice, block=False)
        except queue.Full:
            print("ballot box is full", file=sys.stderr)

    def settle(self):
        self._ballots.join()


def booth():
    precinct = Precinct("harbour")
    for choice in ("yes", "no", "yes"):
        precinct.cast(choice)
    precinct.settle()
    print(precinct.totals, flush=True)


def main():
    Precinct("harbour")
    child = os.fork()
    if child == 0:
        booth()
        os._exit(0)
    _, status = os.waitpid(child, 0)
    sys.exit(os.waitstatus_to_exitcode(status))


if __name__ == "__main__":
    main()

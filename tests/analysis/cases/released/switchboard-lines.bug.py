# expect: lock-self-deadlock
import threading


class ExchangeDown(Exception):
    pass


class Line:
    def __init__(self, number, board, when_dropped=None):
        self.number = number
        self._board = board
        self._when_dropped = when_dropped

    def dial(self):
        self._await_tone()

    def _await_tone(self):
        self._board.raise_faults()

    def drop(self):
        if self._when_dropped:
            self._when_dropped(self.number)


class Switchboard:
    def __init__(self):
        self.guard = threading.Lock()
        self.faults = []
        self._lines = {}

    def line(self, deferred=False):
        with self.guard:
            number = len(self._lines) + 1
            line = Line(number, self, when_dropped=self._forget)
            self._lines[number] = line
            if not deferred:
                line.dial()
        return line

    def raise_faults(self):
        if not self.faults:
            return
        self.power_off()
        raise ExchangeDown(self.faults[0])

    def power_off(self):
        for number in list(self._lines):
            self._lines[number].drop()

    def _forget(self, number):
        with self.guard:
            self._lines.pop(number, None)


def main():
    board = Switchboard()
    board.line()
    board.faults.append("trunk cable cut")
    try:
        board.line()
    except ExchangeDown as problem:
        print("no line:", problem)


main()

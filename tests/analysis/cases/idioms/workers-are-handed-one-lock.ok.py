# expect: nothing
import threading


class Tally:
    def __init__(self):
        self.total = 0


class Adder(threading.Thread):
    def __init__(self, tally, lock):
        super().__init__()
        self.tally = tally
        self.lock = lock

    def run(self):
        with self.lock:
            self.tally.total += 1


def main():
    tally, lock = Tally(), threading.Lock()
    adders = [Adder(tally, lock) for _ in range(4)]
    for adder in adders:
        adder.start()
    for adder in adders:
        adder.join()
    assert tally.total == 4


main()

# expect: nothing
import itertools
import threading
import time


class Fountain:
    PATTERNS = {"wave": [10, 60, 100, 60], "mist": [5, 15]}

    def __init__(self):
        self.driver = threading.Thread(target=self._play, daemon=True)
        self.guard = threading.Lock()
        self.flowing = False
        self.wanted = None
        self.height = 0

    def turn_on(self):
        with self.guard:
            if not self.flowing:
                self.flowing = True
                self.driver.start()

    def turn_off(self):
        with self.guard:
            was_flowing = self.flowing
            self.flowing = False
        if was_flowing:
            self.driver.join()
            self.height = 0

    def choose(self, pattern):
        with self.guard:
            self.wanted = pattern

    def _play(self):
        steps = None
        while True:
            with self.guard:
                wanted, self.wanted = self.wanted, None
                flowing = self.flowing
            if not flowing:
                return
            if wanted:
                steps = itertools.cycle(self.PATTERNS.get(wanted, [0]))
            if steps:
                self.height = next(steps)
            time.sleep(0.02)


def main():
    fountain = Fountain()
    fountain.turn_on()
    fountain.choose("wave")
    time.sleep(0.1)
    fountain.turn_off()


main()

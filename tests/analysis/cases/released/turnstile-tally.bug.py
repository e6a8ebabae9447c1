# expect: lock-self-deadlock
import threading


class Tally:
    def __init__(self, start=0):
        self._count = start
        self._guard = threading.Lock()

    def add(self, step=1):
        with self._guard:
            self._count += step
            return self._count

    def remove(self, step=1):
        return self.add(-step)

    @property
    def reading(self):
        with self._guard:
            return self._count

    @reading.setter
    def reading(self, number):
        with self._guard:
            self._count = number

    def swap(self, number):
        with self._guard:
            before = self.reading
            self._count = number
            return before


def admit(tally, visitors):
    for _ in range(visitors):
        tally.add()


def main():
    tally = Tally()
    gates = [threading.Thread(target=admit, args=(tally, 20)) for _ in range(3)]
    for gate in gates:
        gate.start()
    for gate in gates:
        gate.join()
    print("visitors today:", tally.swap(0))


main()

# expect: join-before-drain
import multiprocessing
import queue
import time


class Swatches:
    def __getitem__(self, number):
        time.sleep(0.05)
        return bytes([number % 256]) * 100_000


def dye(swatches, numbers, dyed):
    while True:
        number = numbers.get()
        if number < 0:
            break
        dyed.put(swatches[number])


class SwatchStream:
    def __init__(self, swatches, bundle, vats=2):
        self.bundle = bundle
        self.position = 0
        self._numbers = multiprocessing.Queue()
        self._dyed = multiprocessing.Queue()
        self._vats = []
        for _ in range(vats):
            vat = multiprocessing.Process(target=dye, args=(swatches, self._numbers, self._dyed))
            vat.daemon = True
            vat.start()
            self._vats.append(vat)
        self._order_ahead()

    def _order_ahead(self):
        for _ in range(self.bundle):
            self._numbers.put(self.position)
            self.position += 1

    def __next__(self):
        bundle = [self._dyed.get() for _ in range(self.bundle)]
        self._order_ahead()
        return bundle

    def retire(self):
        try:
            while True:
                self._dyed.get_nowait()
        except queue.Empty:
            pass
        for _ in self._vats:
            self._numbers.put(-1)
        for vat in self._vats:
            vat.join()


def main():
    stream = SwatchStream(Swatches(), bundle=4)
    try:
        print(len(next(stream)))
    finally:
        stream.retire()


if __name__ == "__main__":
    main()

# expect: nothing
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
        try:
            dyed.put(swatches[number])
        except Exception as error:
            dyed.put(error)


class SwatchStream:
    def __init__(self, swatches, bundle, vats=2):
        self.bundle = bundle
        self.position = 0
        self.owed = 0
        self._numbers = multiprocessing.Queue(bundle + vats)
        self._dyed = multiprocessing.Queue(bundle)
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
            self.owed += 1

    def _take(self):
        while True:
            try:
                swatch = self._dyed.get(timeout=0.2)
            except queue.Empty:
                if not all(vat.is_alive() for vat in self._vats):
                    raise RuntimeError("a vat died") from None
            else:
                self.owed -= 1
                return swatch

    def __next__(self):
        bundle = [self._take() for _ in range(self.bundle)]
        self._order_ahead()
        return bundle

    def retire(self):
        while self.owed:
            self._take()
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

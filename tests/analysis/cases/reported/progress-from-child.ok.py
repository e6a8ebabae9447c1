# expect: nothing
import multiprocessing
import queue


class Conversion:
    def __init__(self):
        self.progress = multiprocessing.Queue(10)

    def _convert(self):
        for percent in (25, 50, 100):
            self.progress.put(percent)

    def run(self):
        child = multiprocessing.Process(target=self._convert)
        child.start()
        percent = 0
        while percent < 100:
            percent = self.progress.get()
            print(percent)
        child.join()


if __name__ == "__main__":
    Conversion().run()

# expect: nothing
import multiprocessing
import threading

context = multiprocessing.get_context("fork")


class Progress:
    def __init__(self):
        self._updates = context.Queue(100)
        self._thread = threading.Thread(target=self._collect)
        self.done = 0

    def start(self):
        self._thread.start()

    def _collect(self):
        for amount in iter(self._updates.get, None):
            self.done += amount

    def advance(self, amount):
        self._updates.put(amount)

    def close(self):
        self._updates.put(None)
        self._thread.join()


def convert(progress):
    progress.advance(1)
    progress.advance(2)


if __name__ == "__main__":
    progress = Progress()
    progress.start()
    child = context.Process(target=convert, args=(progress,))
    child.start()
    child.join()
    progress.close()
    assert progress.done == 3

# expect: missing-task-done
import queue
import threading


def stage_slides(deck, staged, enough):
    for slide in deck:
        while not enough.is_set():
            try:
                staged.put(slide, timeout=0.05)
                break
            except queue.Full:
                continue
        if enough.is_set():
            return


class Carousel:
    def __init__(self, depth=4):
        self.depth = depth
        self.staged = None
        self.stager = None
        self.enough = None

    def clear_stager(self):
        if self.stager is not None and self.stager.is_alive():
            self.enough.set()
            while True:
                try:
                    _ = self.staged.get(timeout=0.2)
                except queue.Empty:
                    break
            self.stager.join()
            self.staged.join()

    def prepare(self, deck):
        self.clear_stager()
        self.enough = threading.Event()
        self.staged = queue.Queue(maxsize=self.depth)
        stager = threading.Thread(target=stage_slides, args=(deck, self.staged, self.enough))
        stager.daemon = True
        stager.start()
        self.stager = stager

    def _next_slide(self):
        return self.staged.get()

    def show(self, deck, count):
        self.prepare(deck)
        for _ in range(count):
            yield self._next_slide()


def main():
    carousel = Carousel()
    for talk in ("morning", "evening"):
        deck = [f"{talk}-{number}" for number in range(40)]
        print(list(carousel.show(deck, 3)))


main()

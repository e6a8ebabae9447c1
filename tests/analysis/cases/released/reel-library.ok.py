# expect: nothing
import threading


class Latch:
    def __init__(self):
        self._inner = threading.RLock()

    def __enter__(self):
        self._inner.acquire()
        return self

    def __exit__(self, *details):
        self._inner.release()


class Screening:
    def __init__(self, library, title):
        self._library = library
        self._title = title
        self._ended = False

    def __iter__(self):
        try:
            for frame in range(10):
                yield f"{self._title}:{frame}"
        except BaseException:
            self.end()
            raise

    def end(self):
        if not self._ended:
            self._ended = True
            with self._library.latch:
                self._library.bookings.remove(self._title)


class Library:
    def __init__(self):
        self.latch = Latch()
        self.bookings = []
        self.seating = []

    def _plan_seats(self):
        self.seating = [[row, "free"] for row in range(5000)]

    def book(self, title):
        with self.latch:
            self.bookings.append(title)
            self._plan_seats()
        return Screening(self, title)


class Preview:
    def __init__(self, screening):
        self.frames = iter(screening)
        self.advance = self.step

    def step(self):
        return next(self.frames)


def main():
    library = Library()
    for number in range(60):
        Preview(library.book(f"reel-{number}")).advance()
    print("previews shown")


main()

# expect: lock-self-deadlock
import gc
import sys
import threading
import weakref

all_latches = weakref.WeakSet()


def new_latch():
    latch = threading.Lock()
    all_latches.add(latch)
    return latch


class Page:
    def __init__(self, pen, forgiving=True):
        self._pen = pen
        self._forgiving = forgiving
        self._shut = False
        self._latch = new_latch()

    def enter(self, text):
        try:
            with self._latch:
                if self._shut:
                    return
                self._pen(text + "\n")
        except Exception as error:
            if not self._forgiving:
                raise
            print("entry dropped:", error, file=sys.stderr)


class Diary:
    def __init__(self):
        self._pages = []

    def attach(self, pen):
        self._pages.append(Page(pen))

    def note(self, text):
        for page in self._pages:
            page.enter(text)


diary = Diary()


class Dinghy:
    def __init__(self):
        self.towed_by = self

    def __del__(self):
        diary.note("dinghy cast off")


def spaced_pen(text):
    letters = [[letter] for letter in text * 100]
    sys.stdout.write(" ".join(cell[0] for cell in letters[: len(text)]))


def main():
    diary.attach(spaced_pen)
    gc.collect()
    Dinghy()
    diary.note("wind from the west, all is well")


if __name__ == "__main__":
    main()

# expect: nothing
"""Leaf through a photo album, loading a few pages ahead."""

import queue
import threading
from contextlib import closing
from dataclasses import dataclass


@dataclass
class Page:
    number: int
    caption: str


class Album:
    def __init__(self, captions, ahead=3):
        self._captions = captions
        self._ahead = ahead

    def _load(self, number):
        return Page(number, self._captions[number].strip().lower())

    def pages(self):
        loaded = queue.Queue(maxsize=self._ahead)
        abandoned = threading.Event()

        def offer(kind, value=None):
            while not abandoned.is_set():
                try:
                    loaded.put((kind, value), timeout=0.05)
                except queue.Full:
                    continue
                return

        def load_ahead():
            try:
                for number in range(len(self._captions)):
                    if abandoned.is_set():
                        return
                    offer("page", self._load(number))
            except Exception as error:
                offer("error", error)
            else:
                offer("end")

        loader = threading.Thread(target=load_ahead, name="album-loader")
        loader.start()
        try:
            while True:
                kind, value = loaded.get()
                if kind == "end":
                    break
                if kind == "error":
                    raise value
                yield value
        finally:
            abandoned.set()
            loader.join()

    def find(self, word):
        with closing(self.pages()) as pages:
            return next((page for page in pages if word in page.caption), None)


def main():
    captions = [f"Holiday, day {day}" for day in range(40)]
    captions[5] = "Grandma at the lighthouse"
    page = Album(captions).find("lighthouse")
    assert page.number == 5, page


if __name__ == "__main__":
    main()

# expect: leaked-worker
"""Search a library catalogue while its next pages load in the background."""

import queue
import threading
from concurrent.futures import ThreadPoolExecutor


class Catalogue:
    def __init__(self, titles, page_size=10):
        self._titles = titles
        self._page_size = page_size

    def _load_pages(self):
        for start in range(0, len(self._titles), self._page_size):
            yield self._titles[start : start + self._page_size]

    def titles(self):
        pages = queue.Queue(maxsize=2)

        def load():
            try:
                for page in self._load_pages():
                    pages.put(page)
            finally:
                pages.put(None)

        with ThreadPoolExecutor(max_workers=1) as loader:
            loading = loader.submit(load)
            while (page := pages.get()) is not None:
                yield from page
            loading.result()

    def count(self):
        return sum(1 for _ in self.titles())

    def find(self, word):
        for title in self.titles():
            if word in title:
                return title
        return None


def main():
    shelf = [f"Almanac {year}" for year in range(1800, 2000)]
    catalogue = Catalogue(shelf)
    assert catalogue.count() == 200
    assert catalogue.find("1815") == "Almanac 1815"


if __name__ == "__main__":
    main()

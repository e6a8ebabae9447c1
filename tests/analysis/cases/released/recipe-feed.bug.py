# expect: sentinel-skipped-on-error
import json
import queue
import time
from threading import Thread

_LAST = object()
DEPTH = 8


class Cookbook:
    def __init__(self, pages):
        self._pages = pages

    def __len__(self):
        return len(self._pages)

    def __iter__(self):
        for page in self._pages:
            yield json.loads(page)


class Runner(Thread):
    def __init__(self, tray, book):
        Thread.__init__(self)
        self._tray = tray
        self._book = book

    def run(self):
        for recipe in self._book:
            self._tray.put(recipe)
        self._tray.put(_LAST)


class Feed:
    def __init__(self, book):
        self._tray = queue.Queue(DEPTH)
        self._book = book
        self._runner = None
        self.opened = time.time()

    def _hire(self):
        self._runner = Runner(self._tray, self._book)
        self._runner.daemon = True
        self._runner.start()

    def __iter__(self):
        return self

    def __next__(self):
        if self._runner is None:
            self._hire()
        if self._tray.qsize() < 2 and time.time() - self.opened > 300:
            print("the kitchen is waiting for recipes")
        recipe = self._tray.get()
        if isinstance(recipe, Exception):
            raise recipe
        if recipe is _LAST:
            raise StopIteration
        return recipe


if __name__ == "__main__":
    try:
        for dish in Feed(Cookbook(['{"name": "soup"}', '{"name": '])):
            print(dish["name"])
    except ValueError as problem:
        print("damaged page:", problem)

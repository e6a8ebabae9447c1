# expect: nothing
"""Stream matching recipes from a cookbook and show the first few."""

import itertools
import queue
import threading
from contextlib import closing
from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    title: str
    minutes: int


class Cookbook:
    def __init__(self, recipes):
        self._recipes = list(recipes)

    def visit(self, callback):
        """Call `callback` with each recipe until it returns False."""
        for recipe in self._recipes:
            if callback(recipe) is False:
                break

    def search(self, predicate):
        hits = queue.Queue(maxsize=4)
        abandoned = threading.Event()

        def offer(item):
            while not abandoned.is_set():
                try:
                    hits.put(item, timeout=0.05)
                    return True
                except queue.Full:
                    continue
            return False

        def on_recipe(recipe):
            if predicate(recipe):
                return offer(recipe)
            return True

        def scan():
            outcome = None
            try:
                self.visit(on_recipe)
            except Exception as error:
                outcome = error
            finally:
                offer(outcome)

        scanner = threading.Thread(target=scan, name="cookbook-scan")
        scanner.start()
        try:
            while (hit := hits.get()) is not None:
                if isinstance(hit, Exception):
                    raise hit
                yield hit
        finally:
            abandoned.set()
            scanner.join()


def first_page(book, limit):
    with closing(book.search(lambda recipe: recipe.minutes <= 30)) as results:
        return list(itertools.islice(results, limit))


def main():
    book = Cookbook(Recipe(f"Soup no. {number}", 10 + number % 40) for number in range(200))
    page = first_page(book, 3)
    assert len(page) == 3
    print([recipe.title for recipe in page])


if __name__ == "__main__":
    main()

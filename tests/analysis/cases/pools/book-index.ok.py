# expect: nothing
"""Build a book's index, with one process for each chapter."""

import multiprocessing
import queue
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass
class ChapterIndex:
    number: int
    positions: dict


def index_chapter(number, text, results):
    positions = defaultdict(list)
    for position, word in enumerate(text.split()):
        positions[word].append(position)
    results.put(ChapterIndex(number, dict(positions)))


@contextmanager
def running(processes):
    for process in processes:
        process.start()
    try:
        yield processes
    except BaseException:
        for process in processes:
            process.terminate()
        raise
    finally:
        for process in processes:
            process.join()


class Indexer:
    def __init__(self, chapters):
        self._chapters = chapters
        self._context = multiprocessing.get_context("fork")
        self._results = self._context.Queue(maxsize=len(chapters))

    def _processes(self):
        return [
            self._context.Process(target=index_chapter, args=(number, text, self._results), daemon=True)
            for number, text in enumerate(self._chapters, 1)
        ]

    def _gather(self):
        try:
            return [self._results.get(timeout=3) for _ in self._chapters]
        except queue.Empty:
            raise RuntimeError("a chapter was not indexed") from None

    def build(self):
        with running(self._processes()) as processes:
            print("indexing", len(processes), "chapters")
            parts = self._gather()
        return {part.number: part.positions for part in parts}


def main():
    chapters = [" ".join(f"word{chapter}x{n}" for n in range(12_000)) for chapter in range(3)]
    index = Indexer(chapters).build()
    assert sorted(index) == [1, 2, 3]
    assert index[2]["word1x5"] == [5]


if __name__ == "__main__":
    main()

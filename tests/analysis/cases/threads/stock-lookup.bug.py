# expect: borrowed-item-not-returned
import queue
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager


class Terminal:
    SHELVES = {"bolt": 40, "nut": 75}

    def count(self, part):
        return self.SHELVES[part]


terminals = queue.LifoQueue(maxsize=2)
for _ in range(2):
    terminals.put(Terminal())


@contextmanager
def terminal():
    term = terminals.get()
    yield term
    terminals.put(term)


def in_stock(part):
    try:
        with terminal() as term:
            return term.count(part)
    except KeyError:
        return 0


if __name__ == "__main__":
    parts = ["bolt", "cog", "pin", "rivet", "nut"]
    with ThreadPoolExecutor(max_workers=3) as pool:
        print(dict(zip(parts, pool.map(in_stock, parts))))

"""Show that gensim's `chunkize(..., maxsize=1)` waits for ever once the corpus raises.

Needs Linux and `pip install gensim==4.4.0`. Exits 0 only if the bug shows.
"""

import multiprocessing
import sys
import threading
import traceback

from gensim.utils import chunkize

LIMIT = 10


class Corpus:
    def __init__(self, broken):
        self.broken = broken

    def __iter__(self):
        yield from range(4)
        if self.broken:
            raise OSError("the corpus cannot be read")


def attempt(label, corpus, maxsize):
    """Read the corpus in a thread, and return how that ended."""
    chunks, endings = [], []

    def read():
        try:
            chunks.extend(chunkize(corpus, 2, maxsize=maxsize))
            endings.append("returned")
        except OSError:
            endings.append("raised OSError")

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    reader.join(LIMIT)
    children = multiprocessing.active_children()
    if reader.is_alive():
        calls = [frame.name for frame in traceback.extract_stack(sys._current_frames()[reader.ident])]
        ending = "stuck" if "get" in calls and not children else "slow"
        print(f"{label}: got {chunks}, {ending} after {LIMIT} s with {len(children)} child processes alive")
    else:
        ending = endings[0]
        print(f"{label}: got {chunks}, {ending}")
    for child in children:
        child.kill()
        child.join()
    return ending


def main():
    endings = [
        attempt("control, sound corpus, maxsize=1", Corpus(broken=False), 1),
        attempt("control, corpus raises, maxsize=0", Corpus(broken=True), 0),
        attempt("corpus raises, maxsize=1", Corpus(broken=True), 1),
    ]
    return endings == ["returned", "raised OSError", "stuck"]


if __name__ == "__main__":
    confirmed = main()
    print("confirmed" if confirmed else "not confirmed")
    sys.exit(0 if confirmed else 1)

"""Show that gensim's `Word2Vec.train()` waits for ever once one of its threads raises.

A token that cannot be hashed ends the worker thread, and a corpus that raises ends the thread
that feeds it. Each skips a different sentinel.

Needs `pip install gensim==4.4.0`. Exits 0 only if the bug shows in both ways.
"""

import sys
import threading
import traceback

from gensim.models import Word2Vec

LIMIT = 10
SENTENCES = [["red", "green", "blue"]] * 20


class UnreadableCorpus:
    def __iter__(self):
        yield from SENTENCES
        raise OSError("the corpus cannot be read")


def attempt(label, corpus):
    """Train in a thread, and return how that ended and the functions that an exception ended."""
    model = Word2Vec(vector_size=8, min_count=1, workers=1)
    model.build_vocab(SENTENCES)
    died, results = [], []

    def note_death(failure):
        # The first two frames are the threading module's, and the third is the thread's target.
        died.append(f"{failure.exc_type.__name__} in {traceback.extract_tb(failure.exc_traceback)[2].name}")

    def train():
        results.append(model.train(corpus, total_examples=len(SENTENCES), epochs=1))

    threading.excepthook = note_death
    trainer = threading.Thread(target=train, daemon=True)
    trainer.start()
    trainer.join(LIMIT)
    if trainer.is_alive():
        calls = [frame.name for frame in traceback.extract_stack(sys._current_frames()[trainer.ident])]
        ending = "stuck" if "get" in calls else "slow"
        print(f"{label}: {ending} after {LIMIT} s in {' > '.join(calls[-3:])}; threads ended by {died}")
    else:
        ending = "returned" if results else "raised"
        print(f"{label}: {ending}")
    return ending, died


def main():
    endings = [
        attempt("control, sound corpus", SENTENCES),
        attempt("a token is a list", [*SENTENCES[1:], ["red", ["green"]]]),
        attempt("corpus raises", UnreadableCorpus()),
    ]
    return endings == [
        ("returned", []),
        ("stuck", ["TypeError in _worker_loop"]),
        ("stuck", ["OSError in _job_producer"]),
    ]


if __name__ == "__main__":
    confirmed = main()
    print("confirmed" if confirmed else "not confirmed")
    sys.exit(0 if confirmed else 1)

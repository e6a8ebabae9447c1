# expect: nothing
import multiprocessing as mp
from collections import Counter
from functools import partial

LETTERS = Counter("gardenia")


def judge(accepted, word):
    if not word.isalpha():
        raise ValueError(f"not a word: {word!r}")
    if not Counter(word) - LETTERS:
        accepted.put(word)


def drain(source):
    while not source.empty():
        yield source.get()


def judge_round(words):
    complaints = []
    with mp.Manager() as manager:
        accepted = manager.Queue()
        check = partial(judge, accepted)
        with mp.Pool(2) as judges:
            for word in words:
                judges.apply_async(check, (word,), error_callback=complaints.append)
            judges.close()
            judges.join()
        return sorted(drain(accepted)), complaints


if __name__ == "__main__":
    good, complaints = judge_round(["grain", "r4in", "dinner", "garden", "idea"])
    assert good == ["garden", "grain", "idea"]
    assert len(complaints) == 1

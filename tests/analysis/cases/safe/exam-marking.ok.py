# expect: nothing
import itertools as it
import queue
import threading

ANSWERS = "bdaca"
MARKERS = 4


def score(sheet):
    return sum(given == right for given, right in zip(sheet, ANSWERS, strict=True))


def marker(pile, marks):
    for pupil, sheet in iter(pile.get, None):
        try:
            marks[pupil] = score(sheet)
        except Exception:
            marks[pupil] = "see teacher"


def mark_class(sheets: dict):
    pile = queue.Queue(maxsize=2 * MARKERS)
    marks = {}
    feed = it.chain(tuple(sheets.items()), it.repeat(None, MARKERS))
    threads = [threading.Thread(target=marker, args=(pile, marks)) for _ in range(MARKERS)]
    for t in threads:
        t.start()
    for entry in feed:
        pile.put(entry)
    for t in threads:
        t.join()
    return marks


if __name__ == "__main__":
    result = mark_class({"Ana": "bdaca", "Bo": "bd", "Cy": "aaaaa"})
    assert result == {"Ana": 5, "Bo": "see teacher", "Cy": 2}

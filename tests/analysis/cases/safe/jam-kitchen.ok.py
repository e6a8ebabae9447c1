# expect: nothing
"""Two stages, closed front to back by nested with blocks."""

from contextlib import contextmanager
from queue import Queue
from threading import Thread

DONE = object()


@contextmanager
def stage(step, emit, spoiled, hands):
    inbox = Queue(hands)

    def work():
        while (item := inbox.get()) is not DONE:
            try:
                emit(step(item))
            except Exception as error:
                spoiled.append((item, error))

    crew = []
    try:
        while len(crew) < hands:
            hand = Thread(target=work)
            hand.start()
            crew.append(hand)
        yield inbox.put
    finally:
        for marker in [DONE] * len(crew):
            inbox.put(marker)
        for hand in crew:
            hand.join()


def weigh(basket):
    return basket["grams"] - basket.get("stalks", 0)


def fill(grams):
    if grams < 300:
        raise ValueError("not enough for a jar")
    return grams // 300


jars, spoiled = [], []
with stage(fill, jars.append, spoiled, 2) as to_pan, stage(weigh, to_pan, spoiled, 3) as to_scales:
    for basket in [{"grams": 950, "stalks": 50}, {}, {"grams": 100}, {"grams": 1200}]:
        to_scales(basket)
assert sum(jars) == 7 and len(spoiled) == 2

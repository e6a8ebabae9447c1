# expect: nothing
import queue
import threading
from operator import methodcaller


class Postbag(queue.Queue):
    """A queue that can be iterated. Moving on settles the previous card."""

    _LAST = object()

    def __init__(self, readers):
        super().__init__(maxsize=2 * readers)
        self.readers = readers

    def __iter__(self):
        while True:
            card = self.get()
            try:
                if card is self._LAST:
                    return
                yield card
            finally:
                self.task_done()

    def seal(self):
        for _ in range(self.readers):
            self.put(self._LAST)


def read_cards(bag, guests, unclear):
    for card in bag:
        try:
            guests.append(int(card.rpartition("+")[2]) + 1)
        except Exception:
            unclear.append(card)


def count_guests(cards):
    bag, guests, unclear = Postbag(readers=3), [], []
    readers = [threading.Thread(target=read_cards, args=(bag, guests, unclear)) for _ in range(bag.readers)]
    list(map(methodcaller("start"), readers))
    try:
        for card in cards:
            bag.put(card)
    finally:
        bag.seal()
    bag.join()
    list(map(methodcaller("join"), readers))
    return sum(guests), unclear


assert count_guests(["Ali +1", "Bea +0", "maybe", "Dov +3"]) == (7, ["maybe"])

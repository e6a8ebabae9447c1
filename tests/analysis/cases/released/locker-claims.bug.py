# expect: lock-self-deadlock
import gc
import threading
import weakref

_guard = threading.Lock()
_claims = {}


def _survey(number):
    return [[number, slot] for slot in range(5000)]


def claim(number):
    with _guard:
        entry = _claims.get(number)
        if entry is not None:
            entry["users"] += 1
            return number
        _claims[number] = {"slots": _survey(number), "users": 1}
    return number


def give_up(number):
    with _guard:
        entry = _claims.get(number)
        if entry is None:
            return
        entry["users"] -= 1
        if entry["users"] == 0:
            del _claims[number]


class Rental:
    def __init__(self, number):
        self.on_expiry = self.describe
        self.number = claim(number)
        weakref.finalize(self, give_up, self.number)

    def describe(self):
        return f"locker {self.number}"


def main():
    for number in range(60):
        Rental(number).describe()
    gc.collect()
    print("still claimed:", len(_claims))


main()

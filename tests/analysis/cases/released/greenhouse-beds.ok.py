# expect: nothing
import functools
import logging
import threading
import time
import types

garden_guard = threading.RLock()
journal = logging.getLogger("greenhouse")


def guarded(method):
    @functools.wraps(method)
    def inner(*args, **kwargs):
        with garden_guard:
            return method(*args, **kwargs)

    return inner


class Guarded(type):
    def __new__(mcs, title, parents, members):
        wrapped = {}
        for key, member in members.items():
            if key in members.get("_unguarded", ()):
                pass
            elif isinstance(member, types.FunctionType):
                member = guarded(member)
            wrapped[key] = member
        return super().__new__(mcs, title, parents, wrapped)


class Bed(metaclass=Guarded):
    _unguarded = ["__str__"]

    def __init__(self, label):
        self.label = label
        self.litres = 0

    def __str__(self):
        return f"bed {self.label} ({self.litres} l)"

    def water(self, litres):
        time.sleep(0.4)
        self.litres += litres
        journal.info("poured %d litres", litres)


def inspect(bed):
    time.sleep(0.1)
    journal.info("looking at %s", bed)


def main():
    logging.basicConfig(level=logging.INFO)
    bed = Bed("north")
    inspector = threading.Thread(target=inspect, args=(bed,))
    inspector.start()
    bed.water(4)
    inspector.join()


if __name__ == "__main__":
    main()

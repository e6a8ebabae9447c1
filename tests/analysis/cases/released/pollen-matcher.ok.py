# expect: nothing
from multiprocessing import Process, Queue
from queue import Full
from threading import Thread
import itertools

BENCHES = 2


def compare(trays):
    for tray in iter(trays.get, "HALT"):
        for left, right in tray:
            print(left, right, left[0] == right[0])


def match_grains(grains):
    trays = Queue(maxsize=4)
    pairs = []

    def pair_up():
        pairs.extend(itertools.pairwise(grains))

    def load():
        try:
            for pair in pairs:
                trays.put([pair], timeout=2)
        except Full:
            print("the benches stopped taking trays")

    def staff():
        benches = [Process(target=compare, args=(trays,)) for _ in range(BENCHES)]
        for bench in benches:
            bench.start()
        for bench in benches:
            bench.join()

    pairing = Thread(target=pair_up)
    pairing.start()
    pairing.join()
    if not pairs:
        raise LookupError("too few grains")
    lab = Thread(target=staff)
    lab.start()
    try:
        load()
    finally:
        for _ in range(BENCHES):
            try:
                trays.put("HALT", timeout=2)
            except Full:
                break
        lab.join()


def main():
    for sample in (["birch", "beech", "oak"], ["pine"]):
        try:
            match_grains(sample)
        except LookupError as error:
            print("sample skipped:", error)


if __name__ == "__main__":
    main()

# expect: nothing
from dataclasses import dataclass
from queue import Queue
from threading import Thread


@dataclass(frozen=True)
class Parcel:
    number: int
    grams: int


def labeller(parcels, labels):
    while True:
        parcel = parcels.get()
        if parcel is None:
            return
        labels.put(f"#{parcel.number} {parcel.grams}g")


def make_labels(batch):
    parcels = Queue(maxsize=8)
    labels = Queue(maxsize=len(batch))
    worker = Thread(target=labeller, args=(parcels, labels))
    worker.start()
    for parcel in batch:
        parcels.put(parcel)
    parcels.put(None)
    worker.join()
    return [labels.get() for _ in batch]


if __name__ == "__main__":
    today = [Parcel(n, 100 + n) for n in range(40)]
    print(make_labels(today)[-1])

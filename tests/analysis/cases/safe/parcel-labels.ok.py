# expect: nothing
"""Print parcel labels. The exit stack unwinds in reverse: stop marks first, then joins."""

from contextlib import ExitStack
from queue import Queue
from threading import Thread


def label_for(address):
    name, postcode = address.split(";")
    return f"{name.upper()} / {int(postcode):05d}"


def printer(addresses, labels, rejects):
    for address in iter(addresses.get, None):
        try:
            labels.append(label_for(address))
        except Exception as error:
            rejects.append((address, error))


def print_labels(source, printers=3):
    addresses = Queue(4)
    labels, rejects = [], []
    with ExitStack() as joins, ExitStack() as stops:
        for _ in range(printers):
            thread = Thread(target=printer, args=(addresses, labels, rejects))
            thread.start()
            joins.callback(thread.join)
            stops.callback(addresses.put, None)
        for line in source:
            addresses.put(line.strip())
    return sorted(labels), rejects


if __name__ == "__main__":
    done, bad = print_labels(["Ines;1200", "no postcode", "Tomas;88", "Wen;40210"])
    assert len(done) == 3 and len(bad) == 1
    print(*done, sep="\n")

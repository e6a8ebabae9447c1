# expect: nothing
"""Move money between jars. Locks are always taken in order of the jar's name."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from operator import attrgetter
from queue import Empty, SimpleQueue
from threading import Lock


@dataclass(eq=False)
class Jar:
    name: str
    pence: int
    lock: Lock = field(default_factory=Lock, repr=False)


def move(source, target, pence):
    with ExitStack() as held:
        for jar in sorted({source, target}, key=attrgetter("name")):
            held.enter_context(jar.lock)
        if source.pence < pence:
            raise ValueError(f"{source.name} is short")
        source.pence -= pence
        target.pence += pence


def banker(notes):
    refused = 0
    while True:
        try:
            note = notes.get_nowait()
        except Empty:
            return refused
        try:
            move(*note)
        except ValueError:
            refused += 1


sweets, books = Jar("sweets", 500), Jar("books", 500)
notes = SimpleQueue()
for note in [(sweets, books, 5), (books, sweets, 5), (books, books, 1), (sweets, books, 9999)] * 20:
    notes.put(note)
with ThreadPoolExecutor(3) as pool:
    assert sum(pool.map(banker, [notes] * 3)) == 20
assert sweets.pence == books.pence == 500

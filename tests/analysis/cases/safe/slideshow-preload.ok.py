# expect: nothing
"""Prepare slides a little ahead of the viewer, who may leave at any time."""

import contextlib
import itertools
import queue
import threading


def render(name):
    stem, _suffix = name.rsplit(".", 1)
    return stem.replace("_", " ").title()


def preload(names):
    ready = queue.Queue(2)
    leaving = threading.Event()

    def load():
        outcome = None
        try:
            for name in itertools.takewhile(lambda _: not leaving.is_set(), names):
                ready.put(("slide", render(name)))
        except Exception as error:
            outcome = error
        finally:
            ready.put(("end", outcome))

    loader = threading.Thread(target=load)
    loader.start()
    kind = "slide"
    try:
        while True:
            kind, value = ready.get()
            if kind == "end":
                break
            yield value
    finally:
        leaving.set()
        while kind != "end":
            kind, _ = ready.get()
        loader.join()
    if value is not None:
        raise value


with contextlib.closing(preload(itertools.cycle(["old_pier.jpg", "dunes.jpg"]))) as show:
    assert list(itertools.islice(show, 3)) == ["Old Pier", "Dunes", "Old Pier"]
with contextlib.suppress(ValueError):
    print(list(preload(["harbour.png", "untitled"])))
assert threading.active_count() == 1

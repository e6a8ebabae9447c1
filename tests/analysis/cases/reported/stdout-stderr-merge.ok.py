# expect: nothing
import queue
import threading
import time


def pump(name, lines, delay, merged):
    try:
        for line in lines:
            time.sleep(delay)
            merged.put((name, line))
    finally:
        merged.put(None)


def follow(streams):
    merged = queue.Queue(100)
    for name, (lines, delay) in streams.items():
        threading.Thread(target=pump, args=(name, lines, delay, merged), daemon=True).start()
    remaining = len(streams)
    while remaining:
        entry = merged.get()
        if entry is None:
            remaining -= 1
            continue
        yield entry


output = list(follow({"out": (["a", "b", "c"], 0.05), "err": (["warning"], 0)}))
assert len(output) == 4, output

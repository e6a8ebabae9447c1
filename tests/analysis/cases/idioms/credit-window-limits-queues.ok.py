# expect: nothing
import itertools
import queue
import threading


def square(tasks, results):
    for n in iter(tasks.get, None):
        results.put(n * n)


def imap(source, window=4):
    tasks, results = queue.Queue(), queue.Queue()
    threading.Thread(target=square, args=(tasks, results), daemon=True).start()
    in_flight = 0
    try:
        for n in source:
            tasks.put(n)
            in_flight += 1
            if in_flight == window:
                yield results.get()
                in_flight -= 1
        for _ in range(in_flight):
            yield results.get()
    finally:
        tasks.put(None)


assert list(itertools.islice(imap(itertools.count()), 4)) == [0, 1, 4, 9]

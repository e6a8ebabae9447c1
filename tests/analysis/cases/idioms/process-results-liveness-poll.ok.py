# expect: nothing
import multiprocessing
import queue


def square_all(numbers, results):
    for n in numbers:
        results.put(n * n)


def collect(proc, results, expected):
    got = []
    while len(got) < expected:
        alive = proc.is_alive()
        try:
            got.append(results.get(timeout=0.2))
        except queue.Empty:
            if not alive:
                raise RuntimeError("worker died") from None
    return got


if __name__ == "__main__":
    numbers = list(range(500))
    results = multiprocessing.Queue(64)
    proc = multiprocessing.Process(target=square_all, args=(numbers, results))
    proc.start()
    squares = collect(proc, results, len(numbers))
    proc.join()
    assert squares[-1] == 499**2

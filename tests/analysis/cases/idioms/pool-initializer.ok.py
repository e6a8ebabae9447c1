# expect: nothing
import multiprocessing as mp

_progress = None


def setup(progress):
    global _progress
    _progress = progress


def square(n):
    _progress.put(1)
    return n * n


if __name__ == "__main__":
    progress = mp.Queue()
    with mp.Pool(2, setup, (progress,)) as pool:
        result = pool.map_async(square, range(6))
        for _ in range(6):
            progress.get()
        print(result.get())

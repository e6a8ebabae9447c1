# expect: nothing
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial


def encode(progress, frame):
    data = bytes([frame]) * 1000
    progress.put((frame, len(data)))
    return frame


def drain(progress):
    while not progress.empty():
        yield progress.get()


def main():
    frames = range(6)
    with multiprocessing.Manager() as manager:
        progress = manager.Queue(maxsize=16)
        with ProcessPoolExecutor(2) as pool:
            done = list(pool.map(partial(encode, progress), frames))
        sizes = dict(drain(progress))
    assert sorted(sizes) == done


if __name__ == "__main__":
    main()

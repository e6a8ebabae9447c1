# expect: nothing
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial


def compress(name, progress):
    progress.put(name)
    return name + ".gz"


def run(names, progress):
    with ProcessPoolExecutor(2) as pool:
        archives = list(pool.map(partial(compress, progress=progress), names))
    for _ in names:
        print("finished", progress.get())
    return archives


def main():
    names = ["a.log", "b.log", "c.log"]
    with multiprocessing.Manager() as manager:
        print(run(names, manager.Queue(10)))


if __name__ == "__main__":
    main()

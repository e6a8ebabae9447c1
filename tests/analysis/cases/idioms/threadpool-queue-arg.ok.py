# expect: nothing
import multiprocessing
import queue
from multiprocessing.pool import ThreadPool as Pool


def fetch(url, out):
    out.put((url, lambda: url.upper()))


def main(urls):
    out = queue.Queue()
    pool = Pool(2)
    for url in urls:
        pool.apply_async(fetch, (url, out))
    pool.close()
    pool.join()
    for _ in range(out.qsize()):
        print(out.get()[1]())


main(["a", "b"])

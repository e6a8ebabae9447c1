# expect: blocking-under-lock
import threading
import time
from concurrent.futures import Executor, ThreadPoolExecutor


class Revocable(Executor):
    def __init__(self, inner):
        self._inner = inner
        self._open_jobs = set()
        self._latch = threading.RLock()
        self._ended = False

    def submit(self, action, *args, **kwargs):
        with self._latch:
            if self._ended:
                raise RuntimeError("the crawl has ended")
            job = self._inner.submit(action, *args, **kwargs)
            self._open_jobs.add(job)
            job.add_done_callback(self._open_jobs.discard)
        return job

    def shutdown(self, wait=True):
        with self._latch:
            if self._ended:
                return
            self._ended = True
            for job in self._open_jobs.copy():
                job.cancel()
            self._inner.shutdown(wait)


def visit(crawl, shelf):
    time.sleep(0.3)
    for name, contents in shelf.items():
        print("found", name)
        try:
            crawl.submit(visit, crawl, contents)
        except RuntimeError:
            return


def main():
    crawl = Revocable(ThreadPoolExecutor(2))
    crawl.submit(visit, crawl, {"maps": {"coast": {}}, "letters": {}})
    time.sleep(0.1)
    crawl.shutdown()


if __name__ == "__main__":
    main()

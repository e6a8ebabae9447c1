# expect: nothing
import multiprocessing
import threading


class Report:
    def __init__(self, n):
        self.data = bytes(100_000 + n)
        self.lock = threading.Lock()

    def __getstate__(self):
        return {"data": self.data}

    def __setstate__(self, state):
        self.__dict__.update(state, lock=threading.Lock())


def build(n, out):
    out.put(Report(n))


if __name__ == "__main__":
    out, reports = multiprocessing.Queue(4), []
    procs = [multiprocessing.Process(target=build, args=(n, out)) for n in range(3)]
    for p in procs:
        p.start()
    collector = threading.Thread(target=reports.extend, args=(iter(out.get, None),))
    collector.start()
    for p in procs:
        p.join()
    out.put(None)
    collector.join()
    assert len(reports) == 3

# expect: nothing
import functools
import logging
import multiprocessing
from logging.handlers import QueueHandler, QueueListener


def convert(path, records):
    log = logging.Logger("worker")
    log.addHandler(QueueHandler(records))
    log.warning("converting %s", path)
    return path + ".out"


class Batch:
    def __init__(self):
        self.manager = multiprocessing.Manager()
        self.records = self.manager.Queue(100)
        self.listener = QueueListener(self.records, logging.StreamHandler())

    def run(self, paths):
        self.listener.start()
        try:
            with multiprocessing.Pool(2) as pool:
                return pool.map(functools.partial(convert, records=self.records), paths)
        finally:
            self.listener.stop()


if __name__ == "__main__":
    print(Batch().run(["a", "b"]))

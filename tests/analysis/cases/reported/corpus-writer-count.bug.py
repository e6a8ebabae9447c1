# expect: too-few-sentinels
import multiprocessing


def extract(jobs):
    for page in iter(jobs.get, None):
        page.strip()


class Extractor:
    def __init__(self, readers, processes):
        self.readers = readers
        self.processes = processes
        self.jobs = multiprocessing.Queue(10 * processes)
        self.workers = []

    def start(self):
        for _ in range(self.processes):
            p = multiprocessing.Process(target=extract, args=(self.jobs,))
            p.start()
            self.workers.append(p)

    def process(self, pages):
        for page in pages:
            self.jobs.put(page)
        for _ in range(self.readers):
            self.jobs.put(None)
        for p in self.workers:
            p.join()


if __name__ == "__main__":
    e = Extractor(readers=1, processes=2)
    e.start()
    e.process([" a ", " b "])

# expect: empty-as-done, unhandled-empty-or-full
import multiprocessing
import queue
import time


def run_shard(index, results):
    time.sleep(0.2)
    results.put((index, "passed"))


class Runner:
    def __init__(self, shards):
        self.results = multiprocessing.Queue(16)
        self.procs = [
            multiprocessing.Process(target=run_shard, args=(i, self.results)) for i in range(shards)
        ]

    def collect(self):
        seen = {}
        while True:
            try:
                index, status = self.results.get(False)
            except queue.Empty:
                break
            seen[index] = status
        return seen

    def run(self):
        for p in self.procs:
            p.start()
        seen = self.collect()
        for p in self.procs:
            p.join()
        return seen


if __name__ == "__main__":
    assert len(Runner(2).run()) == 2

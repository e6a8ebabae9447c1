# expect: nothing
from multiprocessing import Process, Queue


class Rollout(Process):
    def __init__(self, seed, results):
        Process.__init__(self)
        self.seed = seed
        self.results = results

    def run(self):
        rewards = [float(step * self.seed) for step in range(30000)]
        self.results.put(rewards)


def collect(n):
    results = Queue()
    actors = [Rollout(seed, results) for seed in range(n)]
    [a.start() for a in actors]
    episodes = [results.get() for _ in actors]
    [a.join() for a in actors]
    return episodes


if __name__ == "__main__":
    assert len(collect(2)) == 2

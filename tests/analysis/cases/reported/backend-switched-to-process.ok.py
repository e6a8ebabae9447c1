# expect: nothing
import multiprocessing
import queue
import threading


class Monitor:
    def __init__(self):
        self.samples = self.make_queue()
        self.runner = self.make_runner()

    def make_queue(self):
        return queue.Queue(10)

    def make_runner(self):
        return threading.Thread(target=self.sample)

    def sample(self):
        for n in range(3):
            self.samples.put(n)

    def collect(self):
        self.runner.start()
        values = [self.samples.get() for _ in range(3)]
        self.runner.join()
        return values


class ProcessMonitor(Monitor):
    def make_queue(self):
        return multiprocessing.Queue(10)

    def make_runner(self):
        return multiprocessing.Process(target=self.sample)


if __name__ == "__main__":
    assert ProcessMonitor().collect() == [0, 1, 2]

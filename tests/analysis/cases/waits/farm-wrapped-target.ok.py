# expect: nothing
import multiprocessing
import traceback


def logged(function):
    def wrapper(*args):
        try:
            function(*args)
        except Exception:
            traceback.print_exc()

    return wrapper


def square(tasks, results):
    for number in iter(tasks.get, None):
        results.put(number * number)


class Farm:
    def __init__(self, size):
        context = multiprocessing.get_context("fork")
        self.tasks = context.Queue(10)
        self.results = context.Queue(10)
        self.workers = [
            context.Process(target=logged(square), args=(self.tasks, self.results)) for _ in range(size)
        ]

    def start(self):
        for worker in self.workers:
            worker.start()

    def close(self):
        for _ in self.workers:
            self.tasks.put(None)
        for worker in self.workers:
            worker.join()


if __name__ == "__main__":
    farm = Farm(2)
    farm.start()
    farm.tasks.put(3)
    assert farm.results.get(timeout=2) == 9
    farm.close()

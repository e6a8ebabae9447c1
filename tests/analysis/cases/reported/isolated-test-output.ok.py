# expect: nothing
import multiprocessing


def child(size, results):
    report = {"outcome": "passed", "stdout": "x" * size}
    results.put(report)


class Isolated:
    def __init__(self, size):
        self.ctx = multiprocessing.get_context("fork")
        self.size = size

    def __call__(self):
        results = self.ctx.Queue()
        proc = self.ctx.Process(target=child, args=(self.size, results))
        proc.start()
        report = results.get()
        proc.join()
        return report


def main():
    report = Isolated(500_000)()
    assert report["outcome"] == "passed"


if __name__ == "__main__":
    main()

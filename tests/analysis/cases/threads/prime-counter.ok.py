# expect: nothing
import multiprocessing
from dataclasses import dataclass


@dataclass
class Slice:
    start: int
    stop: int
    answers: object

    def __call__(self):
        found = sum(all(n % d for d in range(2, int(n**0.5) + 1)) for n in range(self.start, self.stop))
        self.answers.put(found)


def main():
    answers = multiprocessing.Queue(maxsize=4)
    slices = [Slice(2, 500, answers), Slice(500, 1000, answers)]
    children = [multiprocessing.Process(target=part) for part in slices]
    for child in children:
        child.start()
    total = sum(answers.get() for _ in children)
    for child in children:
        child.join()
    print(total, "primes")


if __name__ == "__main__":
    main()

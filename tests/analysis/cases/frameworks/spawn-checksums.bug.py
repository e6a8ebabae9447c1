# expect: join-before-drain
import hashlib
from multiprocessing import get_context

SPAWN = get_context("spawn")


def checksum_blocks(count, results):
    for index in range(count):
        results.put(hashlib.sha256(str(index).encode()).digest() * 2000)


class Verifier:
    def __init__(self, count):
        self.count = count
        self.results = SPAWN.Queue(64)
        self.child = SPAWN.Process(target=checksum_blocks, args=(count, self.results))

    def run(self):
        self.child.start()
        self.child.join()
        blocks = [self.results.get(timeout=3) for _ in range(self.count)]
        return blocks


if __name__ == "__main__":
    assert len(Verifier(20).run()) == 20

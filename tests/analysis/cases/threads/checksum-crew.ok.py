# expect: nothing
import enum
import queue
import threading
import zlib


class Signal(enum.Enum):
    DONE = enum.auto()


class Hasher(threading.Thread):
    def __init__(self, blocks):
        super().__init__()
        self.blocks = blocks
        self.sums = []

    def run(self):
        while True:
            match self.blocks.get():
                case Signal.DONE as marker:
                    self.blocks.put(marker)
                    return
                case block:
                    self.sums.append(zlib.crc32(block))


blocks = queue.Queue(maxsize=4)
crew = [Hasher(blocks) for _ in range(4)]
for hasher in crew:
    hasher.start()
for size in range(20):
    blocks.put(b"x" * size)
blocks.put(Signal.DONE)
for hasher in crew:
    hasher.join()
assert sum(len(hasher.sums) for hasher in crew) == 20

# expect: nothing
import threading
import time
from dataclasses import dataclass
from queue import Queue


@dataclass
class Settings:
    backlog: int = 100


def tail():
    while True:
        yield "GET /index.html"
        time.sleep(0.0005)


class Shipper:
    def __init__(self, settings):
        self.lines = Queue(maxsize=settings.backlog)

    def read(self):
        for line in tail():
            self.lines.put(line)


shipper = Shipper(Settings())
threading.Thread(target=shipper.read, daemon=True).start()
for _ in range(5):
    print(shipper.lines.get())
    time.sleep(0.1)
assert shipper.lines.qsize() <= 100

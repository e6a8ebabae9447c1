from threading import Thread

from .settings import STOP


class Sender(Thread):
    def __init__(self, outbox):
        super().__init__()
        self.outbox = outbox

    def run(self):
        while (address := self.outbox.get()) != STOP:
            print("sent to", address)

import queue

from . import settings
from .sender import Sender


class Pool:
    def __enter__(self):
        self.outbox = queue.Queue(20)
        self.senders = [Sender(self.outbox) for _ in range(settings.SENDERS)]
        for sender in self.senders:
            sender.start()
        return self

    def __exit__(self, *exc):
        for _ in range(settings.CONNECTIONS):
            self.outbox.put(settings.STOP)
        for sender in self.senders:
            sender.join()

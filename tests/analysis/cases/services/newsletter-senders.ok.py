# expect: nothing
"""Send a newsletter with a crew of threads that grows when the list is long."""

import logging
import queue
import threading

log = logging.getLogger("newsletter")
_STOP = object()


class Mailer:
    def __init__(self, deliver, min_senders=2, max_senders=5):
        self.deliver = deliver
        self.min_senders = min_senders
        self.max_senders = max_senders
        self._outbox = queue.Queue(maxsize=64)
        self._senders = []

    def __enter__(self):
        for _ in range(self.min_senders):
            self._spawn()
        return self

    def __exit__(self, *exc_info):
        for _ in self._senders:
            self._outbox.put(_STOP)
        for sender in self._senders:
            sender.join()

    def _spawn(self):
        sender = threading.Thread(target=self._send_loop, name=f"sender-{len(self._senders)}")
        sender.start()
        self._senders.append(sender)

    def _send_loop(self):
        while (address := self._outbox.get()) is not _STOP:
            try:
                self.deliver(address)
            except Exception:
                log.exception("no delivery to %s", address)

    def send_all(self, addresses):
        wanted = min(self.max_senders, len(addresses) // 10)
        while len(self._senders) < wanted:
            self._spawn()
        for address in addresses:
            self._outbox.put(address)


def main():
    delivered = []
    readers = [f"reader{n}@example.org" for n in range(40)]
    with Mailer(delivered.append) as mailer:
        mailer.send_all(readers)
    assert sorted(delivered) == sorted(readers)


if __name__ == "__main__":
    main()

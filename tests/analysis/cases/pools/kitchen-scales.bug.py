# expect: close-leaves-waiter
"""Talk to kitchen scales over a line protocol, matching replies to requests by number."""

import itertools
import threading
from concurrent.futures import Future


class Disconnected(ConnectionError):
    pass


class Scales:
    def __init__(self, lines):
        self._lines = lines
        self._numbers = itertools.count(1)
        self._lock = threading.Lock()
        self._awaiting = {}
        self._connected = True
        self._reader = threading.Thread(target=self._read, daemon=True)

    def listen(self):
        self._reader.start()

    def weigh(self):
        reply = Future()
        with self._lock:
            if not self._connected:
                raise Disconnected("the scales are off")
            self._awaiting[next(self._numbers)] = reply
        return reply

    def _read(self):
        try:
            for line in self._lines:
                number, grams = map(int, line.split())
                self._resolve(number, grams)
        finally:
            self._connection_lost()

    def _resolve(self, number, grams):
        with self._lock:
            reply = self._awaiting.pop(number, None)
        if reply is not None and reply.set_running_or_notify_cancel():
            reply.set_result(grams)

    def _connection_lost(self):
        with self._lock:
            self._connected = False
            self._awaiting.clear()


def grams_or_none(reply):
    try:
        return reply.result()
    except Disconnected:
        return None


def main():
    scales = Scales(iter(["1 250", "2 125"]))
    replies = {name: scales.weigh() for name in ("flour", "butter", "sugar")}
    scales.listen()
    weights = {name: grams_or_none(reply) for name, reply in replies.items()}
    assert weights == {"flour": 250, "butter": 125, "sugar": None}, weights


if __name__ == "__main__":
    main()

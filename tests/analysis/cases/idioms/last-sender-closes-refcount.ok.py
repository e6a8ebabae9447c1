# expect: nothing
import queue
import threading


class Channel:
    _EOF = object()

    def __init__(self, senders):
        self._items = queue.Queue(4)
        self._senders = senders
        self._lock = threading.Lock()

    def _release(self):
        with self._lock:
            self._senders -= 1
            return self._senders == 0

    def feed(self, values):
        try:
            for value in values:
                self._items.put(value)
        finally:
            if self._release():
                self._items.put(self._EOF)

    def __iter__(self):
        return iter(self._items.get, self._EOF)


parts = [range(5), range(7), range(2)]
channel = Channel(len(parts))
for part in parts:
    threading.Thread(target=channel.feed, args=(part,)).start()
assert len(list(channel)) == 14

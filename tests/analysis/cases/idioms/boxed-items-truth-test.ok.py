# expect: nothing
import collections
import queue
import threading

Entry = collections.namedtuple("Entry", "value")


class Stream:
    def __init__(self):
        self._q = queue.Queue(4)

    def push(self, value):
        self._q.put(Entry(value))

    def end(self):
        self._q.put(None)

    def collect(self, into):
        while entry := self._q.get():
            into.append(entry.value)


stream, got = Stream(), []
reader = threading.Thread(target=stream.collect, args=(got,))
reader.start()
for value in (0, "", None, 4):
    stream.push(value)
stream.end()
reader.join()
assert got == [0, "", None, 4]

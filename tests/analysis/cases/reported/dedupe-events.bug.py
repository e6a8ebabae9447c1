# expect: queue-internals
import queue
import threading


class SkipRepeats(queue.Queue):
    def _init(self, maxsize):
        super()._init(maxsize)
        self._last = None

    def _put(self, item):
        if item != self._last:
            super()._put(item)
            self._last = item


def rebuild(events):
    while True:
        path = events.get()
        try:
            print("rebuild", path)
        finally:
            events.task_done()


events = SkipRepeats(50)
threading.Thread(target=rebuild, args=(events,), daemon=True).start()
for path in ("a.md", "a.md", "b.md"):
    events.put(path)


events.join()

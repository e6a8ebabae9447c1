# expect: nothing
import queue
import threading


class Recent:
    def __init__(self, size):
        self._items = queue.Queue(size)
        self._writing = threading.Lock()

    def _make_room(self):
        try:
            self._items.get_nowait()
        except queue.Empty:
            pass

    def add(self, item):
        with self._writing:
            if self._items.full():
                self._make_room()
            self._items.put_nowait(item)

    def poll(self):
        try:
            return self._items.get(timeout=0.01)
        except queue.Empty:
            return None


recent = Recent(3)
threads = [threading.Thread(target=recent.add, args=(n,)) for n in range(8)]
for t in threads:
    t.start()
recent.poll()
for t in threads:
    t.join()
assert recent.poll() is not None

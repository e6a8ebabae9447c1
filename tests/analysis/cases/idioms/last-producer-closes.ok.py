# expect: nothing
import queue
import threading


class Merge:
    def __init__(self, sources):
        self.out = queue.Queue(4)
        self.lock = threading.Lock()
        self.live = len(sources)
        for source in sources:
            threading.Thread(target=self.copy, args=(source,)).start()

    def copy(self, source):
        try:
            for item in source:
                self.out.put(item)
        finally:
            with self.lock:
                self.live -= 1
                last = self.live == 0
            if last:
                self.out.put(None)


assert len(list(iter(Merge(["abc", "defg"]).out.get, None))) == 7

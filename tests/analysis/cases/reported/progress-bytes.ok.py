# expect: nothing
import queue
import threading
import time


class Transfer:
    def __init__(self):
        self.parts = queue.Queue(8)
        self.bytes_done = 0
        self.lock = threading.Lock()

    def fetch(self, part):
        time.sleep(0.05)
        return part * 10

    def work(self):
        while (part := self.parts.get()) is not None:
            size = self.fetch(part)
            with self.lock:
                self.bytes_done += size

    def run(self):
        threads = [threading.Thread(target=self.work) for _ in range(3)]
        for t in threads:
            t.start()
        for part in (1, 2, 3):
            self.parts.put(part)
        for t in threads:
            self.parts.put(None)
        for t in threads:
            t.join()
        return self.bytes_done


assert Transfer().run() == 60

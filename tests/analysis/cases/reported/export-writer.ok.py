# expect: nothing
import queue
import threading
import time
from concurrent.futures import ThreadPoolExecutor


class Export:
    DONE = object()

    def __init__(self):
        self.rows = queue.Queue(50)
        self.written = []

    def fetch(self, page):
        time.sleep(0.05)
        self.rows.put(f"row {page}")

    def write(self):
        for row in iter(self.rows.get, self.DONE):
            self.written.append(row)

    def run(self, pages):
        writer = threading.Thread(target=self.write)
        writer.start()
        with ThreadPoolExecutor(max_workers=3) as pool:
            for page in range(pages):
                pool.submit(self.fetch, page)
        self.rows.put(self.DONE)
        writer.join()
        return self.written


assert len(Export().run(6)) == 6

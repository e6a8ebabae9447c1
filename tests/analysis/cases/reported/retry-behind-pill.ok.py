# expect: nothing
import queue
import threading
import time


class Downloader:
    def __init__(self):
        self.jobs = queue.Queue()
        self.done = []

    def work(self):
        while True:
            job = self.jobs.get()
            try:
                if job is None:
                    return
                url, attempt = job
                time.sleep(0.05)
                if url == "flaky" and attempt == 0:
                    self.jobs.put((url, attempt + 1))
                else:
                    self.done.append(url)
            finally:
                self.jobs.task_done()

    def download(self, urls):
        thread = threading.Thread(target=self.work)
        thread.start()
        for url in urls:
            self.jobs.put((url, 0))
        self.jobs.join()
        self.jobs.put(None)
        thread.join()
        return self.done


assert len(Downloader().download(["flaky", "fine"])) == 2

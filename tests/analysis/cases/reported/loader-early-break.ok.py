# expect: nothing
import itertools
import queue
import threading
import time


class Enqueuer:
    def __init__(self):
        self.batches = queue.Queue(2)
        self.stop_signal = threading.Event()
        self.thread = threading.Thread(target=self._run)

    def _run(self):
        for index in itertools.count():
            if self.stop_signal.is_set():
                return
            self.batches.put([index], block=True)

    def get(self):
        return self.batches.get()

    def stop(self):
        self.stop_signal.set()
        with self.batches.mutex:
            self.batches.queue.clear()
            self.batches.unfinished_tasks = 0
            self.batches.not_full.notify()
        self.thread.join()


enqueuer = Enqueuer()
enqueuer.thread.start()
for _ in range(3):
    enqueuer.get()


time.sleep(0.1)
enqueuer.stop()

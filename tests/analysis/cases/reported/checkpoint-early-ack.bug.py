# expect: join-returns-early
import logging
import queue
import threading
import time


class Saver:
    def __init__(self):
        self.jobs = queue.Queue(maxsize=2)
        self.disk = {}
        threading.Thread(target=self._loop, daemon=True).start()

    def _write(self, name, state):
        time.sleep(0.2)
        self.disk[name] = state

    def _loop(self):
        while True:
            name, state = self.jobs.get()
            self.jobs.task_done()
            try:
                self._write(name, state)
            except Exception:
                logging.exception("save failed")

    def save(self, name, state):
        self.jobs.put((name, state))

    def wait_until_finished(self):
        self.jobs.join()


saver = Saver()
saver.save("step-10", b"weights")
saver.wait_until_finished()
assert "step-10" in saver.disk

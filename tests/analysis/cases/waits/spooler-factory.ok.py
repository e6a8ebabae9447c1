# expect: nothing
import queue
import threading


class Spooler:
    def __init__(self):
        self._jobs = queue.Queue(10)
        self.printed = []

    def start(self):
        self._thread = threading.Thread(target=self._printer("lp0"), daemon=True)
        self._thread.start()

    def _printer(self, device):
        def loop():
            while (job := self._jobs.get()) is not None:
                self.printed.append((device, job))

        return loop

    def submit(self, job):
        self._jobs.put(job)

    def close(self):
        self._jobs.put(None)
        self._thread.join()


spooler = Spooler()
spooler.start()
spooler.submit("invoice.pdf")
spooler.close()
assert spooler.printed == [("lp0", "invoice.pdf")]

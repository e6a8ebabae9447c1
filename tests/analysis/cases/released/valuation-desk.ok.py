# expect: nothing
import threading
from multiprocessing import Process, Queue
from queue import Empty
from threading import Event, Thread


class Closing:
    pass


def appraise(requests, verdicts):
    for lot, guide in iter(requests.get, None):
        try:
            verdicts.put((lot, float(guide) * 1.2))
        except Exception as error:
            verdicts.put((lot, error))


class Desk:
    def __init__(self):
        self.requests = Queue(maxsize=16)
        self.verdicts = Queue(maxsize=16)
        self.closing = Closing()
        self.callbacks = {}
        self.listener = None
        self.appraiser = Process(target=appraise, args=(self.requests, self.verdicts))

    def _listen(self):
        while True:
            try:
                verdict = self.verdicts.get(timeout=0.5)
            except Empty:
                if self.appraiser.exitcode:
                    break
                continue
            if isinstance(verdict, Closing):
                break
            lot, value = verdict
            try:
                self.callbacks.pop(lot)(lot, value)
            except Exception as error:
                print("callback failed:", error)

    def open(self):
        self.appraiser.start()
        self.listener = Thread(target=self._listen)
        self.listener.start()

    def submit(self, lot, guide, callback):
        self.callbacks[lot] = callback
        self.requests.put((lot, guide))

    def shut(self):
        self.requests.put(None)
        self.appraiser.join()
        self.verdicts.put(self.closing)
        self.listener.join()


def main():
    crashed = []
    threading.excepthook = lambda report: crashed.append(report.exc_value)
    answered = Event()
    desk = Desk()
    desk.open()
    try:
        desk.submit("vase", "120", lambda lot, value: answered.set())
        answered.wait(2)
    finally:
        desk.shut()
    if crashed:
        raise crashed[0]


if __name__ == "__main__":
    main()

# expect: ambiguous-sentinel
import threading
from multiprocessing import Process, Queue
from threading import Event, Thread


def appraise(requests, verdicts):
    while True:
        lot, guide = requests.get()
        try:
            verdicts.put((lot, float(guide) * 1.2))
        except Exception as error:
            verdicts.put((lot, error))


class Desk:
    def __init__(self):
        self.requests = Queue()
        self.verdicts = Queue()
        self.closing = object()
        self.callbacks = {}
        self.listener = None
        self.appraiser = Process(target=appraise, args=(self.requests, self.verdicts))

    def _listen(self):
        while True:
            verdict = self.verdicts.get()
            if verdict is self.closing:
                break
            lot, value = verdict
            self.callbacks.pop(lot)(lot, value)

    def open(self):
        self.appraiser.start()
        self.listener = Thread(target=self._listen)
        self.listener.start()

    def submit(self, lot, guide, callback):
        self.callbacks[lot] = callback
        self.requests.put((lot, guide))

    def shut(self):
        self.verdicts.put(self.closing)
        self.listener.join()
        self.appraiser.terminate()
        self.appraiser.join()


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

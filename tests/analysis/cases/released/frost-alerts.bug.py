# expect: stop-without-drain
import sys
import time
from queue import Empty, Queue
from threading import Event, Thread


class Notifier(Thread):
    def __init__(self, alerts, closing, deliver):
        Thread.__init__(self)
        self.alerts = alerts
        self.closing = closing
        self.deliver = deliver

    def run(self):
        while not self.closing.is_set():
            try:
                alert = self.alerts.get(timeout=0.2)
                self.deliver(alert)
                self.alerts.task_done()
            except Empty:
                pass


class Probe(Thread):
    def __init__(self, alerts, readings):
        Thread.__init__(self)
        self.alerts = alerts
        self.readings = readings

    def run(self):
        for degrees in self.readings:
            if degrees < 0:
                self.alerts.put({"frost": degrees})


def patrol(nights, deliver):
    closing = Event()
    alerts = Queue()
    notifier = Notifier(alerts, closing, deliver)
    notifier.start()
    while not closing.is_set():
        probe = Probe(alerts, nights.pop())
        probe.start()
        probe.join()
        if not nights:
            closing.set()
    notifier.join()


def main():
    delivered = []

    def page_grower(alert):
        time.sleep(0.05)
        delivered.append(alert)

    patrol([[-1, -2, 3], [-4, -5, -6]], page_grower)
    if len(delivered) != 5:
        sys.exit(f"only {len(delivered)} of 5 alerts went out")


main()

# expect: nothing
import sys
import time
from queue import Queue
from threading import Event, Thread


class Notifier(Thread):
    def __init__(self, alerts, deliver):
        Thread.__init__(self)
        self.alerts = alerts
        self.deliver = deliver

    def run(self):
        while True:
            alert = self.alerts.get()
            if alert is None:
                return
            try:
                self.deliver(alert)
            except Exception as error:
                print("alert not delivered:", error)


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
    alerts = Queue(maxsize=50)
    notifier = Notifier(alerts, deliver)
    notifier.start()
    try:
        while not closing.is_set():
            probe = Probe(alerts, nights.pop())
            probe.start()
            probe.join()
            if not nights:
                closing.set()
    finally:
        alerts.put(None)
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

# expect: borrowed-item-not-returned
import threading


class NoCarrier(Exception):
    pass


class Uplink:
    def __init__(self):
        self.guard = threading.Lock()
        self.carrier = False
        self.outbox = []

    def _require_carrier(self):
        if not self.carrier:
            raise NoCarrier("the transmitter is off")

    def stage(self, page):
        self.guard.acquire()
        self._require_carrier()
        self.outbox.append(page)
        self.guard.release()

    def transmit(self):
        self.guard.acquire()
        self._require_carrier()
        pages, self.outbox = self.outbox, []
        self.guard.release()
        return pages


class Desk:
    def __init__(self):
        self._uplink = Uplink()

    def power_up(self):
        self._uplink.carrier = True

    def page(self, text):
        self._uplink.stage(text)
        return self._uplink.transmit()


def main():
    desk = Desk()
    for attempt in range(2):
        try:
            print(desk.page("ward 4 needs a porter"))
            break
        except NoCarrier:
            desk.power_up()


main()

# expect: nothing
"""Hand out cloakroom hooks; guests wait for one to come free."""

import threading
import time


class Closed(Exception):
    pass


class Cloakroom:
    def __init__(self, hooks):
        self._capacity = hooks
        self._in_use = 0
        self._closed = False
        self._changed = threading.Condition()

    def hang(self):
        with self._changed:
            while self._in_use >= self._capacity and not self._closed:
                self._changed.wait()
            if self._closed:
                raise Closed
            self._in_use += 1

    def collect(self):
        with self._changed:
            self._in_use -= 1
            self._changed.notify()

    def close(self):
        with self._changed:
            self._closed = True
            self._changed.notify_all()


class Guest(threading.Thread):
    def __init__(self, name, cloakroom):
        super().__init__(name=name)
        self.cloakroom = cloakroom
        self.outcome = None

    def run(self):
        try:
            self.cloakroom.hang()
        except Closed:
            self.outcome = "turned away"
        else:
            self.outcome = "coat hung"


def main():
    cloakroom = Cloakroom(hooks=2)
    guests = [Guest(name, cloakroom) for name in ("Ana", "Bo", "Cy", "Dee")]
    for guest in guests:
        guest.start()
    time.sleep(0.3)
    cloakroom.close()
    for guest in guests:
        guest.join()
    assert sum(guest.outcome == "turned away" for guest in guests) >= 2


if __name__ == "__main__":
    main()

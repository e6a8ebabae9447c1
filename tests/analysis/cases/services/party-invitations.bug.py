# expect: early-sentinel
"""Deliver invitations, calling again when nobody is at home."""

import logging
import queue
import threading
import time
from dataclasses import dataclass, replace

log = logging.getLogger("invitations")
MAX_VISITS = 3


class NobodyHome(Exception):
    pass


@dataclass(frozen=True)
class Invitation:
    guest: str
    visit: int = 1


class Courier:
    def __init__(self, knock):
        self._knock = knock
        self._bag = queue.Queue()
        self.delivered = []
        self.returned = []

    def deliver_all(self, guests):
        for guest in guests:
            self._bag.put(Invitation(guest))
        walker = threading.Thread(target=self._walk)
        walker.start()
        self._bag.put(None)
        walker.join()

    def _walk(self):
        while True:
            invitation = self._bag.get()
            try:
                if invitation is None:
                    return
                self._knock(invitation)
                self.delivered.append(invitation.guest)
            except NobodyHome:
                self._call_again(invitation)
            except Exception:
                log.exception("cannot deliver %s", invitation)
            finally:
                self._bag.task_done()

    def _call_again(self, invitation):
        if invitation.visit < MAX_VISITS:
            self._bag.put(replace(invitation, visit=invitation.visit + 1))
        else:
            self.returned.append(invitation.guest)


def knock(invitation):
    time.sleep(0.1)
    if invitation.guest == "Noor" and invitation.visit == 1:
        raise NobodyHome


def main():
    guests = ["Ada", "Bram", "Noor", "Olga"]
    courier = Courier(knock)
    courier.deliver_all(guests)
    assert sorted(courier.delivered + courier.returned) == guests, courier.delivered


if __name__ == "__main__":
    main()

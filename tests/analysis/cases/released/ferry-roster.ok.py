# expect: nothing
import threading
import time


class Ticket:
    def __init__(self):
        self._on_refusal = []

    def if_refused(self, action):
        self._on_refusal.append(action)

    def refuse(self, reason):
        for action in self._on_refusal:
            action(reason)


class Harbour:
    def __init__(self):
        self._guard = threading.RLock()
        self._waiting = []

    def request(self):
        ticket = Ticket()
        with self._guard:
            self._waiting.append(ticket)
        return ticket

    def sweep(self, pause):
        with self._guard:
            time.sleep(pause)
            stale, self._waiting = self._waiting, []
        self._expire(stale)

    def _expire(self, tickets):
        for ticket in tickets:
            ticket.refuse("no berth in time")


class Roster:
    def __init__(self, harbour):
        self.harbour = harbour
        self.guard = threading.Condition()
        self.berth = "north"

    def renew(self):
        self.harbour.request().if_refused(self._lost_berth)

    def _lost_berth(self, reason):
        with self.guard:
            self.berth = None


class Lookout(threading.Thread):
    def __init__(self, roster):
        super().__init__(daemon=True)
        self.roster = roster

    def run(self):
        time.sleep(0.1)
        self._round()

    def _round(self):
        with self.roster.guard:
            moored = bool(self.roster.berth)
        if moored:
            self.roster.harbour.sweep(0)


def main():
    harbour = Harbour()
    roster = Roster(harbour)
    roster.renew()
    lookout = Lookout(roster)
    lookout.start()
    harbour.sweep(0.4)
    lookout.join()


main()

# expect: unorderable-sentinel
import queue
import threading
import time


class Ticket:
    def __init__(self, plate, urgency):
        self.plate = plate
        self.urgency = urgency

    def __lt__(self, other):
        return self.plate < other.plate


class TicketLine(queue.PriorityQueue):
    def __init__(self):
        super().__init__()

    def lodge(self, ticket):
        if ticket is None:
            entry = [0, None]
            self.put(entry)
            return
        entry = [ticket.urgency, ticket]
        self.put(entry)

    def call_next(self):
        _, ticket = self.get()
        return ticket


class Bay:
    def __init__(self, size):
        self.line = TicketLine()
        self.fitters = [threading.Thread(target=self._fit, daemon=True) for _ in range(size)]
        for fitter in self.fitters:
            fitter.start()

    def _fit(self):
        while True:
            ticket = self.line.call_next()
            if ticket is None:
                return
            time.sleep(0.1)
            print("repaired", ticket.plate)

    def lock_up(self):
        for _ in self.fitters:
            self.line.lodge(None)
        for fitter in self.fitters:
            fitter.join()


def main():
    bay = Bay(2)
    for number in range(6):
        bay.line.lodge(Ticket(f"KX{number}", urgency=0))
    bay.lock_up()


main()

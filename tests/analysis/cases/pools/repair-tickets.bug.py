# expect: priority-without-tie-breaker
"""Send a building's caretaker to the most urgent repair first."""

import enum
import queue
import threading
from dataclasses import dataclass


class Urgency(enum.IntEnum):
    EMERGENCY = 0
    SOON = 1
    WHENEVER = 2


@dataclass
class Ticket:
    flat: str
    problem: str
    urgency: Urgency = Urgency.WHENEVER


class TicketQueue(queue.PriorityQueue):
    """Takes and gives plain tickets, most urgent first."""

    def _put(self, ticket):
        super()._put((ticket.urgency, ticket))

    def _get(self):
        return super()._get()[-1]


class Caretaker(threading.Thread):
    def __init__(self, tickets):
        super().__init__(daemon=True)
        self.tickets = tickets
        self.visited = []

    def run(self):
        while True:
            ticket = self.tickets.get()
            try:
                self.visited.append(ticket.flat)
            finally:
                self.tickets.task_done()


def main():
    tickets = TicketQueue(maxsize=30)
    overnight = [
        Ticket("2A", "squeaky door"),
        Ticket("4C", "burst pipe", Urgency.EMERGENCY),
        Ticket("1B", "no hot water", Urgency.SOON),
        Ticket("3D", "lift stuck", Urgency.EMERGENCY),
    ]
    for ticket in overnight:
        tickets.put(ticket)
    caretaker = Caretaker(tickets)
    caretaker.start()
    tickets.join()
    assert caretaker.visited == ["4C", "3D", "1B", "2A"], caretaker.visited


if __name__ == "__main__":
    main()

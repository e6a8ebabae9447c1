# expect: priority-without-tie-breaker
import enum
import queue
import threading
from dataclasses import dataclass


class Severity(enum.IntEnum):
    OUTAGE = 0
    QUESTION = 1


@dataclass(order=True)
class Ticket:
    severity: Severity
    details: dict


def agent(desk):
    while True:
        try:
            ticket = desk.get_nowait()
        except queue.Empty:
            return
        print(ticket.severity.name, ticket.details["subject"])


def main():
    desk = queue.PriorityQueue(maxsize=25)
    for subject in ("password", "invoice", "site down"):
        level = Severity.OUTAGE if "down" in subject else Severity.QUESTION
        desk.put(Ticket(level, {"subject": subject}))
    agents = [threading.Thread(target=agent, args=(desk,)) for _ in range(2)]
    for thread in agents:
        thread.start()
    for thread in agents:
        thread.join()


main()

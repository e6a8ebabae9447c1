# expect: nothing
"""Draw up a stadium's seating plan, one child process for each stand."""

import multiprocessing
import queue
from dataclasses import dataclass, field


@dataclass
class StandPlan:
    stand: str
    seats: list = field(default_factory=list)
    error: str = ""


class Planner(multiprocessing.Process):
    def __init__(self, stand, rows, plans):
        super().__init__(daemon=True)
        self.stand = stand
        self.rows = rows
        self.plans = plans

    def run(self):
        plan = StandPlan(self.stand)
        try:
            for row in range(self.rows):
                plan.seats.extend(f"{self.stand} row {row} seat {seat}" for seat in range(120))
        except Exception as error:
            plan.error = repr(error)
        self.plans.put(plan)


class Stadium:
    def __init__(self, stands):
        self._plans = multiprocessing.Queue(len(stands))
        self._planners = [Planner(stand, rows, self._plans) for stand, rows in stands.items()]

    def _start(self):
        for planner in self._planners:
            planner.start()

    def _wait(self):
        for planner in self._planners:
            planner.join()

    def _gather(self):
        """Return every stand's plan; raises queue.Empty if one does not arrive in time."""
        return [self._plans.get(timeout=3) for _ in self._planners]

    def seats(self):
        self._start()
        plans = self._gather()
        self._wait()
        for plan in plans:
            if plan.error:
                raise RuntimeError(f"{plan.stand}: {plan.error}")
        return [seat for plan in plans for seat in plan.seats]


def main():
    try:
        seats = Stadium({"north": 60, "east": 45, "south": 60}).seats()
    except queue.Empty:
        raise SystemExit("a stand's plan is missing") from None
    assert len(seats) == 165 * 120, len(seats)


if __name__ == "__main__":
    main()

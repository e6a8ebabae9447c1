# expect: nothing
from __future__ import annotations

import enum
import queue
import threading


class Command(enum.Enum):
    GO = enum.auto()
    OPEN = enum.auto()
    PARK = enum.auto()


class Lift(threading.Thread):
    def __init__(self, floors: list[str]) -> None:
        super().__init__(name="lift")
        self.floors = floors
        self.commands: queue.Queue[tuple] = queue.Queue(maxsize=4)
        self.trail: list[str] = []

    def run(self) -> None:
        while True:
            command = self.commands.get()
            try:
                match command:
                    case (Command.PARK,):
                        return
                    case (Command.GO, name):
                        self.trail.append(f"level {self.floors.index(name)}")
                    case (Command.OPEN,):
                        self.trail.append("doors")
                    case _:
                        raise ValueError(command)
            except Exception as error:
                self.trail.append(f"fault: {error}")
            finally:
                self.commands.task_done()


lift = Lift(["cellar", "lobby", "office"])
lift.start()
try:
    for stop in ("office", "roof", "lobby"):
        lift.commands.put((Command.GO, stop))
        lift.commands.put((Command.OPEN,))
finally:
    lift.commands.put((Command.PARK,))
lift.commands.join()
lift.join()
assert len(lift.trail) == 6

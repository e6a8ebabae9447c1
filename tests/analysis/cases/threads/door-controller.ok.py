# expect: nothing
import queue
import threading
from dataclasses import dataclass, field


@dataclass
class Controller:
    commands: queue.Queue = field(default_factory=lambda: queue.Queue(4))
    closing: threading.Event = field(default_factory=threading.Event)
    history: list = field(default_factory=list)

    def serve(self):
        while True:
            last_round = self.closing.is_set()
            try:
                command = self.commands.get(timeout=0.02)
            except queue.Empty:
                if last_round:
                    return
            else:
                self.history.append(command)


def main():
    door = Controller()
    motor = threading.Thread(target=door.serve)
    motor.start()
    for command in ("unlock", "open", "close", "lock") * 3:
        door.commands.put(command)
    door.closing.set()
    motor.join()
    assert len(door.history) == 12


main()

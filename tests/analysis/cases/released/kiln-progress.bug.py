# expect: unbounded-queue
import queue
import sys
import threading
import time

COOLED = object()


class Announcer:
    def __init__(self, board):
        self._board = board
        self.sent = 0

    def say(self, reading):
        self._board.put(reading)
        self.sent += 1


class Firing:
    def __init__(self, steps):
        self.steps = steps
        self.announcer = None

    def fire(self):
        for step in range(self.steps):
            self.announcer.say({"step": step, "heat": 20 + step})

    def watch(self):
        board = queue.Queue()
        announcer = self.announcer = Announcer(board)
        faults = []

        def background():
            try:
                self.fire()
            except BaseException as error:
                faults.append(error)
            finally:
                announcer.say(COOLED)

        burner = threading.Thread(target=background, daemon=True)
        burner.start()
        yield from iter(board.get, COOLED)
        burner.join()
        if faults:
            raise faults[0]


def main():
    firing = Firing(5000)
    worst = 0
    for shown, _ in enumerate(firing.watch()):
        if shown < 3:
            time.sleep(0.1)
        worst = max(worst, firing.announcer.sent - shown)
    if worst > 100:
        sys.exit(f"{worst} readings piled up behind the viewer")


main()

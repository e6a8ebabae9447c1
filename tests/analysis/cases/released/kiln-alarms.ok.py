# expect: nothing
import heapq
import sys
import threading
import time


class Firing:
    def __init__(self, name):
        self.name = name
        self.resting = True


class AlarmBoard:
    def __init__(self, wake):
        self.wake = wake
        self._alarms: list[tuple[float, int, Firing]] = []
        self._serial = 0
        self._guard = threading.Lock()
        self._off = threading.Event()
        self._ticker = threading.Thread(target=self._tick, daemon=True)
        self._ticker.start()

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self._off.set()
        self._ticker.join(timeout=1.0)

    def set_alarm(self, firing: Firing, due: float):
        with self._guard:
            heapq.heappush(self._alarms, (due, self._serial, firing))
            self._serial += 1

    def _tick(self):
        while not self._off.is_set():
            with self._guard:
                if self._alarms and self._alarms[0][0] <= time.time():
                    _, _, firing = heapq.heappop(self._alarms)
                    if firing.resting:
                        firing.resting = False
                        self.wake(firing)
                    continue
            self._off.wait(timeout=0.02)


def main():
    woken = threading.Semaphore(0)
    firings = [Firing("bowls"), Firing("tiles"), Firing("mugs")]
    cooled_at = time.time() + 0.1
    with AlarmBoard(lambda firing: woken.release()) as board:
        for firing in firings:
            board.set_alarm(firing, cooled_at)
        return 0 if all(woken.acquire(timeout=1) for _ in firings) else 1


if __name__ == "__main__":
    sys.exit(main())

# expect: nothing
import sys
import threading
import time
from queue import Empty, Queue


class Listener:
    def __init__(self, step):
        self._step = step
        self._latch = threading.Lock()
        self.listening = False

    def begin(self):
        self.listening = True
        threading.Thread(target=self._repeat, daemon=True).start()

    def _repeat(self):
        while self.listening:
            self._step()

    def hold(self):
        return self._latch.acquire()

    def let_go(self):
        self._latch.release()


class Holding:
    def __init__(self, listener):
        self._listener = listener

    def __enter__(self):
        return self._listener.hold()

    def __exit__(self, *details):
        self._listener.let_go()


class Sonar:
    def __init__(self):
        self._echoes = Queue(maxsize=32)
        self.listener = Listener(self._capture)

    def _capture(self):
        time.sleep(0.005)
        echo = time.monotonic()
        with Holding(self.listener):
            if not self._echoes.full():
                self._echoes.put(echo)

    def next_echo(self, pause=None):
        echo = None
        period = pause if pause else 0.0001
        while echo is None:
            with Holding(self.listener):
                try:
                    echo = self._echoes.get(block=False)
                except Empty:
                    pass
            if echo is None:
                time.sleep(period)
        return echo


def main():
    sonar = Sonar()
    sonar.listener.begin()
    deadline = time.monotonic() + 3
    for _ in range(100):
        sonar.next_echo(pause=0.1)
        if time.monotonic() > deadline:
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

# expect: self-join
"""Watch a doorbell's battery and tell listeners when it runs low."""

import enum
import threading
from collections import defaultdict
from concurrent.futures import Future


class Signal(enum.Enum):
    READING = enum.auto()
    LOW = enum.auto()


class Emitter:
    def __init__(self):
        self._listeners = defaultdict(list)

    def on(self, signal, listener):
        self._listeners[signal].append(listener)

    def emit(self, signal, *args):
        for listener in self._listeners[signal]:
            listener(*args)


class BatteryWatcher(Emitter):
    def __init__(self, levels, interval=0.01):
        super().__init__()
        self._levels = levels
        self._interval = interval
        self._halt = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def start(self):
        self._thread.start()

    def stop(self):
        self._halt.set()
        self._thread.join()

    def _watch(self):
        for level in self._levels:
            if self._halt.wait(self._interval):
                break
            self.emit(Signal.READING, level)
            if level < 15:
                self.emit(Signal.LOW, level)


class Doorbell:
    def __init__(self, levels):
        self.asleep = Future()
        self._watcher = BatteryWatcher(levels)
        self._watcher.on(Signal.READING, print)
        self._watcher.on(Signal.LOW, self._power_down)

    def switch_on(self):
        self._watcher.start()

    def _power_down(self, level):
        self._watcher.stop()
        self.asleep.set_result(level)


def main():
    bell = Doorbell([80, 55, 31, 12, 9])
    bell.switch_on()
    level = bell.asleep.result(timeout=2)
    assert level == 12, level


if __name__ == "__main__":
    main()

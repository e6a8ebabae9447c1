# expect: nothing
"""Watch a meat probe and switch it off once the roast is done."""

import logging
import threading

log = logging.getLogger("probe")


class Probe:
    def __init__(self, read, interval=0.01):
        self._read = read
        self._interval = interval
        self._listeners = []
        self._stopping = threading.Event()
        self._poller = threading.Thread(target=self._poll, daemon=True)
        self.powered = False

    def subscribe(self, listener):
        self._listeners.append(listener)

    def switch_on(self):
        self.powered = True
        self._poller.start()

    def switch_off(self):
        self._stopping.set()
        if threading.current_thread() is not self._poller:
            self._poller.join()
        self.powered = False

    def wait(self):
        self._poller.join()

    def _poll(self):
        while not self._stopping.wait(self._interval):
            self._publish(self._read())

    def _publish(self, degrees):
        for listener in self._listeners:
            try:
                listener(degrees)
            except Exception:
                log.exception("listener failed")


class Roast:
    def __init__(self, probe, target):
        self.probe = probe
        self.target = target
        self.ready = False
        probe.subscribe(self.on_reading)

    def on_reading(self, degrees):
        if degrees >= self.target:
            self.probe.switch_off()
            self.ready = True


def main():
    readings = iter(range(20, 100, 5))
    probe = Probe(lambda: next(readings, 100))
    roast = Roast(probe, target=70)
    probe.switch_on()
    probe.wait()
    assert roast.ready and not probe.powered


if __name__ == "__main__":
    main()

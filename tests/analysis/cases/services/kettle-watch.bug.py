# expect: self-join
"""Poll a kettle's thermometer and tell subscribers about each reading."""

import threading


class Thermometer:
    def __init__(self):
        self._degrees = 20

    def read(self):
        self._degrees = min(100, self._degrees + 10)
        return self._degrees


class Watcher:
    def __init__(self, sensor, interval=0.01):
        self._sensor = sensor
        self._interval = interval
        self._subscribers = []
        self._stopping = threading.Event()
        self._poller = threading.Thread(target=self._poll, daemon=True)

    def subscribe(self, callback):
        self._subscribers.append(callback)

    def start(self):
        self._poller.start()

    def stop(self):
        self._stopping.set()
        if self._poller.is_alive():
            self._poller.join()

    def _publish(self, reading):
        for callback in self._subscribers:
            callback(reading)

    def _poll(self):
        while not self._stopping.wait(self._interval):
            self._publish(self._sensor.read())


class Kettle:
    def __init__(self, target):
        self.target = target
        self.heating = False
        self.ready = threading.Event()
        self._watcher = Watcher(Thermometer())
        self._watcher.subscribe(self._on_reading)

    def switch_on(self):
        self.heating = True
        self._watcher.start()

    def switch_off(self):
        self._watcher.stop()
        self.heating = False
        self.ready.set()

    def _on_reading(self, degrees):
        if degrees >= self.target:
            self.switch_off()


def main():
    kettle = Kettle(target=80)
    kettle.switch_on()
    assert kettle.ready.wait(2), "the kettle is still on"
    assert not kettle.heating


if __name__ == "__main__":
    main()

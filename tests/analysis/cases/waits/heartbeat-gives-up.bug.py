# expect: self-join
import threading


class Heartbeat:
    def __init__(self, probe, limit=3):
        self._probe = probe
        self._limit = limit
        self._halt = threading.Event()
        self._thread = None
        self.stopped = threading.Event()

    def start(self):
        self._thread = threading.Thread(target=self._beat, name="heartbeat", daemon=True)
        self._thread.start()

    def _beat(self):
        misses = 0
        while not self._halt.wait(0.01):
            misses = 0 if self._probe() else misses + 1
            if misses >= self._limit:
                self._on_dead_peer()

    def _on_dead_peer(self):
        print("peer is gone")
        self.stop()

    def stop(self):
        self._halt.set()
        thread, self._thread = self._thread, None
        if thread is not None:
            thread.join()
        self.stopped.set()


beat = Heartbeat(lambda: False)
beat.start()
assert beat.stopped.wait(1)

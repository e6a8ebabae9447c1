# expect: full-queue-deadlock
import queue
import threading


class Stage:
    def __init__(self, fn, depth=4):
        self.fn = fn
        self.inbox = queue.Queue(depth)
        self.outbox = queue.Queue(depth)
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self):
        while True:
            item = self.inbox.get()
            try:
                result = self.fn(item)
            except Exception as exc:
                result = exc
            self.outbox.put(result)


class Predictor:
    def __init__(self):
        self._stage = Stage(abs)

    def _send(self, samples):
        for sample in samples:
            self._stage.inbox.put(sample)

    def _receive(self, count):
        return [self._stage.outbox.get() for _ in range(count)]

    def predict(self, samples):
        self._send(samples)
        return self._receive(len(samples))


assert len(Predictor().predict(list(range(50)))) == 50

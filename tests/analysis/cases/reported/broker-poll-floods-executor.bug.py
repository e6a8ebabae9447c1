# expect: unbounded-executor-backlog
import time
from concurrent.futures import ThreadPoolExecutor


class Broker:
    def __iter__(self):
        offset = 0
        while True:
            offset += 1
            yield offset


class Runner:
    def __init__(self, handler):
        self._handler = handler
        self._executor = ThreadPoolExecutor(2)
        self.finished = []

    def _done(self, future):
        self.finished.append(future)

    def dispatch(self, message):
        self._executor.submit(self._handler, message).add_done_callback(self._done)


class App:
    def __init__(self):
        self.runner = Runner(lambda message: time.sleep(0.01))

    def serve(self, broker):
        for offset in broker:
            self.runner.dispatch(offset)
            if offset - len(self.runner.finished) > 100:
                raise MemoryError("backlog")
            if len(self.runner.finished) > 20:
                return


App().serve(Broker())

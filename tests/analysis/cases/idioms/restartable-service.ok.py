# expect: nothing
import queue
import threading


class Reporter:
    def __init__(self):
        self._state = None
        self.lines = []

    def start(self):
        if self._state is None:
            inbox = queue.Queue(10)
            thread = threading.Thread(target=self._run, args=(inbox,))
            self._state = inbox, thread
            thread.start()

    def _run(self, inbox):
        while (line := inbox.get()) is not None:
            self.lines.append(line)

    def report(self, line):
        self._state[0].put(line)

    def stop(self):
        (inbox, thread), self._state = self._state, None
        inbox.put(None)
        thread.join()


reporter = Reporter()
for round_ in range(3):
    reporter.start()
    reporter.report(round_)
    reporter.stop()
assert reporter.lines == [0, 1, 2]

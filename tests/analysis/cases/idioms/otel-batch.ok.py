# expect: nothing
import collections
import threading


class Processor:
    def __init__(self):
        self.spans = collections.deque(maxlen=2048)
        self.cond = threading.Condition(threading.Lock())
        self.done = False
        self.out = []
        self.thread = threading.Thread(target=self.worker, daemon=True)
        self.thread.start()

    def on_end(self, span):
        self.spans.appendleft(span)
        if len(self.spans) >= 4:
            with self.cond:
                self.cond.notify()

    def worker(self):
        while not self.done:
            with self.cond:
                if self.done:
                    break
                if len(self.spans) < 4:
                    self.cond.wait(0.05)
                    if not self.spans:
                        continue
            self.export()
        self.export()

    def export(self):
        while self.spans:
            self.out.append(self.spans.pop())

    def shutdown(self):
        self.done = True
        with self.cond:
            self.cond.notify_all()
        self.thread.join()


p = Processor()
for i in range(9):
    p.on_end(i)


p.shutdown()
assert len(p.out) == 9

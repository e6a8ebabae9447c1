# expect: nothing
import collections
import queue
import threading


class Machine:
    def __init__(self):
        self._events = queue.Queue(maxsize=4)
        self._internal = collections.deque()
        self.finished = threading.Event()
        threading.Thread(target=self._loop, daemon=True).start()

    def post(self, event):
        self._events.put(event)

    def _loop(self):
        while True:
            self.handle(self._internal.popleft() if self._internal else self._events.get())


class Deployment(Machine):
    hosts = [f"host{n}" for n in range(10)]

    def handle(self, event):
        if event == "begin":
            self._fan_out()
        elif event == self.hosts[-1]:
            self.finished.set()

    def _fan_out(self):
        for host in self.hosts:
            self._internal.append(host)


deployment = Deployment()
deployment.post("begin")
deployment.finished.wait()

# expect: worker-dies-on-error
import collections
import queue
import threading


class Bus:
    def __init__(self):
        self._events = queue.Queue(50)
        self._listeners = collections.defaultdict(list)
        threading.Thread(target=self._pump, daemon=True).start()

    def on(self, name):
        def register(fn):
            self._listeners[name].append(fn)
            return fn

        return register

    def fire(self, name, **data):
        self._events.put((name, data))

    def _dispatch(self, name, data):
        for listener in self._listeners[name]:
            listener(**data)

    def _pump(self):
        while True:
            name, data = self._events.get()
            try:
                self._dispatch(name, data)
            finally:
                self._events.task_done()

    def block_till_done(self):
        self._events.join()


bus = Bus()


@bus.on("state")
def record(value):
    print(float(value))


for value in ("1.5", "unavailable", "2"):
    bus.fire("state", value=value)
bus.block_till_done()

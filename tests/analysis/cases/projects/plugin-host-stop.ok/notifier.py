import queue

from lifecycle import Service


class Notifier(Service):
    def __init__(self):
        super().__init__()
        self._notes = queue.Queue(10)

    def notify(self, note):
        self._notes.put(note)

    def on_stop(self):
        self._notes.put(None)

    def step(self):
        note = self._notes.get()
        if note is not None:
            print(note)

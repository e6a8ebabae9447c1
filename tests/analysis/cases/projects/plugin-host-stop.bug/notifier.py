import queue

from lifecycle import Service


class Notifier(Service):
    def __init__(self):
        super().__init__()
        self._notes = queue.Queue(10)

    def notify(self, note):
        self._notes.put(note)

    def step(self):
        note = self._notes.get()
        print(note)

# expect: nothing
import itertools
import queue
import threading


class Mailbox:
    def __init__(self, limit):
        self._letters = queue.SimpleQueue()
        self._room = threading.Semaphore(limit)
        self._ready = threading.Semaphore(0)

    def send(self, letter):
        self._room.acquire()
        self._letters.put(letter)
        self._ready.release()

    def receive(self):
        self._ready.acquire()
        letter = self._letters.get_nowait()
        self._room.release()
        return letter


def chatter(box):
    for n in itertools.count():
        box.send(n)


box = Mailbox(4)
threading.Thread(target=chatter, args=(box,), daemon=True).start()
assert [box.receive() for _ in range(10)] == list(range(10))

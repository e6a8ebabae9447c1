# expect: nothing
import contextlib
import queue
import threading


class ActorExit(Exception):
    pass


class Actor:
    def __init__(self):
        self._mailbox = queue.Queue(16)
        self._thread = threading.Thread(target=self._bootstrap)
        self._thread.start()

    def send(self, message):
        self._mailbox.put(message)

    def recv(self):
        message = self._mailbox.get()
        if message is ActorExit:
            raise ActorExit()
        return message

    def _bootstrap(self):
        with contextlib.suppress(ActorExit):
            self.run()

    def close(self):
        self.send(ActorExit)
        self._thread.join()


class Adder(Actor):
    total = 0

    def run(self):
        while True:
            self.total += self.recv()


adders = [Adder(), Adder()]
for adder in adders:
    adder.send(0)
    adder.send(5)
    adder.close()
assert [a.total for a in adders] == [5, 5]

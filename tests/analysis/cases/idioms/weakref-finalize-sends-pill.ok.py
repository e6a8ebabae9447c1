# expect: nothing
import queue
import threading
import weakref


def _serve(inbox, out):
    while True:
        item = inbox.get()
        if item is None:
            return
        out.append(item)


class Client:
    def __init__(self, out):
        self._inbox = queue.Queue(8)
        self.thread = threading.Thread(target=_serve, args=(self._inbox, out))
        self.thread.start()
        self.close = weakref.finalize(self, self._inbox.put, None)

    def send(self, item):
        self._inbox.put(item)


out = []
client = Client(out)
client.send("hello")
client.close()
client.thread.join()
assert out == ["hello"]

# expect: full-then-put
import queue
import threading


class Client:
    def __init__(self, size):
        self.pending = queue.Queue(size)
        self.dropped = []
        self.encoding = threading.Barrier(2)

    def _encode(self, name):
        self.encoding.wait()
        return (name + ":1|c").encode()

    def incr(self, name):
        if self.pending.full():
            self.dropped.append(name)
            return
        self.pending.put(self._encode(name))


client = Client(1)
requests = [threading.Thread(target=client.incr, args=(n,)) for n in ("hit", "miss")]
for t in requests:
    t.start()


for t in requests:
    t.join()


print(client.pending.get())

# expect: nothing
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
        try:
            self.pending.put(self._encode(name), block=False)
        except queue.Full:
            self.dropped.append(name)


client = Client(1)
requests = [threading.Thread(target=client.incr, args=(n,)) for n in ("hit", "miss")]
for t in requests:
    t.start()


for t in requests:
    t.join()


print(client.pending.get())

# expect: nothing
import queue
import threading


class Closed(Exception):
    pass


class Channel:
    def __init__(self):
        self._q = queue.Queue(8)

    def send(self, item):
        self._q.put(item)

    def close(self):
        self._q.put(Closed)

    def receive(self):
        item = self._q.get()
        if item is Closed:
            self._q.put(item)
            raise Closed
        return item


def listen(channel):
    try:
        while True:
            print(channel.receive())
    except Closed:
        pass


channel = Channel()
threads = [threading.Thread(target=listen, args=(channel,)) for _ in range(3)]
for t in threads:
    t.start()
channel.send("news")
channel.close()
for t in threads:
    t.join()

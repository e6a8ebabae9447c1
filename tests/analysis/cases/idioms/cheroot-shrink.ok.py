# expect: nothing
import queue
import threading

SHUTDOWN = None


class Pool:
    def __init__(self):
        self._queue = queue.Queue(10)
        self.get = self._queue.get
        self._threads = []

    def grow(self, n):
        for _ in range(n):
            t = threading.Thread(target=self.serve)
            t.start()
            self._threads.append(t)

    def serve(self):
        while True:
            conn = self.get()
            if conn is SHUTDOWN:
                return
            print(conn)

    def stop(self):
        for worker in self._threads:
            self._queue.put(SHUTDOWN)
        while self._threads:
            self._threads.pop().join()


p = Pool()
p.grow(2)
p.grow(1)
p._queue.put("conn")
p.stop()

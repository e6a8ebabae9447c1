# expect: nothing
import queue


class Pool:
    def __init__(self, size, queue_class=queue.LifoQueue):
        self.pool = queue_class(size)
        while True:
            try:
                self.pool.put_nowait(None)
            except queue.Full:
                break

    def get_connection(self):
        try:
            conn = self.pool.get(block=True, timeout=1)
        except queue.Empty:
            raise ConnectionError("No connection available.")
        if conn is None:
            conn = object()
        return conn

    def release(self, conn):
        try:
            self.pool.put_nowait(conn)
        except queue.Full:
            pass


p = Pool(2)
p.release(p.get_connection())

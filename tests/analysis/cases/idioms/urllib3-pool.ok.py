# expect: nothing
import io
import queue


class Pool:
    QueueCls = queue.LifoQueue

    def __init__(self, maxsize):
        self.pool = self.QueueCls(maxsize)
        for _ in range(maxsize):
            self.pool.put(None)

    def get_conn(self):
        conn = None
        try:
            conn = self.pool.get(block=False)
        except queue.Empty:
            pass
        return conn or io.BytesIO()

    def put_conn(self, conn):
        try:
            self.pool.put(conn, block=False)
        except queue.Full:
            conn.close()

    def close(self):
        old, self.pool = self.pool, None
        try:
            while True:
                conn = old.get(block=False)
                if conn:
                    conn.close()
        except queue.Empty:
            pass


p = Pool(2)
p.put_conn(p.get_conn())
p.close()

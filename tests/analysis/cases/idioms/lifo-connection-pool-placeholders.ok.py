# expect: nothing
import contextlib
import queue
import threading


class Connection:
    def query(self, n):
        return n + 1


class ConnectionPool:
    QueueCls = queue.LifoQueue

    def __init__(self, maxsize):
        self.pool = self.QueueCls(maxsize)
        for _ in range(maxsize):
            self.pool.put(None)

    @contextlib.contextmanager
    def connection(self):
        conn = self.pool.get() or Connection()
        try:
            yield conn
        except OSError:
            conn = None
            raise
        finally:
            self.pool.put(conn, block=False)


def client(n):
    with pool.connection() as conn:
        answers[n] = conn.query(n)


pool, answers = ConnectionPool(2), {}
threads = [threading.Thread(target=client, args=(n,)) for n in range(6)]
for t in threads:
    t.start()
for t in threads:
    t.join()
assert len(answers) == 6

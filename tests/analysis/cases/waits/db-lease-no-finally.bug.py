# expect: borrowed-item-not-returned
import queue
import sqlite3
from contextlib import contextmanager


class Database:
    def __init__(self, size=2):
        self._idle = queue.LifoQueue(size)
        for _ in range(size):
            self._idle.put(sqlite3.connect(":memory:", check_same_thread=False))

    @contextmanager
    def lease(self):
        conn = self._idle.get()
        yield conn
        self._idle.put(conn)

    def scalar(self, sql):
        with self.lease() as conn:
            return conn.execute(sql).fetchone()[0]


def main():
    db = Database()
    for sql in ["select nope", "select * from missing", "select 1"]:
        try:
            print(db.scalar(sql))
        except sqlite3.Error as exc:
            print("query failed:", exc)


main()

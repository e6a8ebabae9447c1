# expect: nothing
import queue
import sqlite3
import threading
from concurrent.futures import Future


class Store:
    def __init__(self):
        self._calls = queue.Queue(maxsize=64)
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self):
        db = sqlite3.connect(":memory:")
        while True:
            sql, params, reply = self._calls.get()
            try:
                rows = db.execute(sql, params).fetchall()
            except Exception as exc:
                reply.set_exception(exc)
            else:
                reply.set_result(rows)

    def query(self, sql, *params):
        reply = Future()
        self._calls.put((sql, params, reply))
        return reply.result()


def main():
    store = Store()
    store.query("create table people (name text primary key)")
    for name in ("Ines", "Rui", "Ines"):
        try:
            store.query("insert into people values (?)", name)
        except sqlite3.IntegrityError:
            print(name, "is already listed")
    print(store.query("select name from people"))


if __name__ == "__main__":
    main()

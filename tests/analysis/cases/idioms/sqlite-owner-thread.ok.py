# expect: nothing
import queue
import sqlite3
import threading


class Database(threading.Thread):
    def __init__(self):
        super().__init__()
        self.requests = queue.Queue(16)
        self.start()

    def run(self):
        db = sqlite3.connect(":memory:")
        for sql, reply in iter(self.requests.get, None):
            try:
                outcome = db.execute(sql).fetchall()
            except Exception as exc:
                outcome = exc
            reply.put(outcome)

    def query(self, sql):
        reply = queue.Queue()
        self.requests.put((sql, reply))
        outcome = reply.get()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def close(self):
        self.requests.put(None)
        self.join()


db = Database()
try:
    print(db.query("select 1"))
finally:
    db.close()

# expect: worker-dies-on-error
"""Share one SQLite connection between threads by running every statement on its owner."""

import queue
import sqlite3
import threading
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass, field


@dataclass
class Statement:
    sql: str
    params: tuple
    outcome: Future = field(default_factory=Future)

    def run(self, connection):
        with connection:
            return connection.execute(self.sql, self.params).fetchall()


class RecipeStore:
    def __init__(self, path):
        self._connection = sqlite3.connect(path, check_same_thread=False)
        self._statements = queue.Queue(maxsize=32)
        self._owner = threading.Thread(target=self._serve, daemon=True)
        self._owner.start()
        self._execute("create table recipe (name text primary key, minutes integer)")

    def _serve(self):
        for statement in iter(self._statements.get, None):
            rows = statement.run(self._connection)
            statement.outcome.set_result(rows)

    def _execute(self, sql, *params):
        statement = Statement(sql, params)
        self._statements.put(statement)
        return statement.outcome.result()

    def add(self, name, minutes):
        try:
            self._execute("insert into recipe values (?, ?)", name, minutes)
        except sqlite3.IntegrityError:
            return False
        return True

    def quicker_than(self, minutes):
        return [row[0] for row in self._execute("select name from recipe where minutes < ?", minutes)]

    def close(self):
        self._statements.put(None)
        self._owner.join()
        self._connection.close()


def main():
    with closing(RecipeStore(":memory:")) as store:
        for name, minutes in [("omelette", 10), ("stew", 120), ("omelette", 12)]:
            if not store.add(name, minutes):
                print("already have", name)
        assert store.quicker_than(30) == ["omelette"]


if __name__ == "__main__":
    main()

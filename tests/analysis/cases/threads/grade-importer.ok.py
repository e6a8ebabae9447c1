# expect: nothing
import queue
import threading
from contextlib import ExitStack

rows = queue.Queue(maxsize=5)
grades, rejected = [], []


def parse_rows():
    while True:
        row = rows.get()
        with ExitStack() as cleanup:
            cleanup.callback(rows.task_done)
            if not row:
                continue
            try:
                name, mark = row.split(",")
                grades.append((name, int(mark)))
            except Exception as exc:
                rejected.append((row, exc))


if __name__ == "__main__":
    for _ in range(2):
        threading.Thread(target=parse_rows, daemon=True).start()
    for line in ("ana,17", "", "bo,absent", "cy,12"):
        rows.put(line)
    rows.join()
    assert (len(grades), len(rejected)) == (2, 1)

# expect: nothing
import csv
import io
import queue
import threading

SHEET = "name,hours\nAda,38\nBen,n/a\nCal,12\n"


def timesheets(stream):
    for row in csv.DictReader(stream):
        yield row["name"], float(row["hours"])


def prefetch(source, depth=4):
    buffer = queue.Queue(depth)

    def fill():
        try:
            for item in source:
                buffer.put(("row", item))
        except Exception as exc:
            buffer.put(("error", exc))
        else:
            buffer.put(("end", None))

    threading.Thread(target=fill, daemon=True).start()
    while True:
        tag, value = buffer.get()
        if tag == "end":
            return
        if tag == "error":
            raise value
        yield value


if __name__ == "__main__":
    try:
        print(dict(prefetch(timesheets(io.StringIO(SHEET)))))
    except ValueError as problem:
        print("sheet rejected:", problem)

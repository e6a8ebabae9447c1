# expect: sentinel-skipped-on-error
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
        for item in source:
            buffer.put(("row", item))
        buffer.put(("end", None))

    threading.Thread(target=fill, daemon=True).start()
    while True:
        tag, value = buffer.get()
        if tag == "end":
            return
        yield value


if __name__ == "__main__":
    try:
        print(dict(prefetch(timesheets(io.StringIO(SHEET)))))
    except ValueError as problem:
        print("sheet rejected:", problem)

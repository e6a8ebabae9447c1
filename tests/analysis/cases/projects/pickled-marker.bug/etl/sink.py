from . import markers


def write(rows):
    while True:
        row = rows.get()
        if row is markers.END:
            return
        print(row)

# expect: nothing
import contextlib
import queue
import threading


class PipeWriter:
    def __init__(self, chunks):
        self._chunks = chunks

    def write(self, data):
        if data:
            self._chunks.put(bytes(data))

    def close(self):
        self._chunks.put(b"")


def export(rows, writer):
    with contextlib.closing(writer):
        for row in rows:
            writer.write(row.encode("ascii"))


def body(rows):
    chunks = queue.Queue(2)
    threading.Thread(target=export, args=(rows, PipeWriter(chunks))).start()
    while chunk := chunks.get():
        yield chunk


assert b"".join(body(["a", "", "b"])) == b"ab"

# expect: nothing
import contextlib
import io
import queue
import threading


def write_entries(entries, sink):
    while (entry := entries.get()) is not None:
        sink.write(f"{entry}\n")


@contextlib.contextmanager
def audit_trail(sink):
    entries = queue.Queue(maxsize=100)
    writer = threading.Thread(target=write_entries, args=(entries, sink), name="audit")
    writer.start()
    try:
        yield entries.put
    finally:
        entries.put(None)
        writer.join()


def main():
    sink = io.StringIO()
    with audit_trail(sink) as note:
        for user in ("mia", "noor"):
            note(f"{user} signed in")
    print(sink.getvalue(), end="")


main()

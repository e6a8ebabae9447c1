# expect: nothing
import io
import queue
import threading


def pump(name, pipe, lines):
    try:
        with pipe:
            for line in iter(pipe.readline, b""):
                lines.put((name, line))
    finally:
        lines.put(None)


def communicate(out, err):
    lines = queue.Queue(32)
    threading.Thread(target=pump, args=("out", out, lines)).start()
    threading.Thread(target=pump, args=("err", err, lines)).start()
    for _ in range(2):
        yield from iter(lines.get, None)


assert len(list(communicate(io.BytesIO(b"a\nb\n"), io.BytesIO(b"c\n")))) == 3

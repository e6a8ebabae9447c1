# expect: borrowed-item-not-returned
import gzip
import io
import json
import threading


class Tape:
    def __init__(self, raw):
        self._file = gzip.GzipFile(fileobj=io.BytesIO(raw))
        self._guard = threading.Lock()
        self.mounted = True

    def eject(self, reason=None):
        if not self.mounted:
            return
        with self._guard:
            self.mounted = False
            self._file.close()
        print("ejected:", reason)

    def readings(self):
        return [row["gal"] for row in self._pull()]

    def _pull(self):
        blocks = []
        self._guard.acquire()
        if not self.mounted:
            self._guard.release()
            return []
        while len(blocks) < 8:
            try:
                block = self._file.read(64)
                if not block:
                    break
                blocks.append(block)
            except EOFError as problem:
                self._guard.release()
                self.eject(problem)
                return []
        try:
            rows = json.loads(b"".join(blocks))
        except ValueError as problem:
            self._guard.release()
            self.eject(problem)
            return []
        else:
            self._guard.release()
            return rows


def main():
    for raw in (gzip.compress(b'[{"gal": 3}]'), b"not compressed at all"):
        tape = Tape(raw)
        try:
            print(tape.readings())
        except OSError as problem:
            print("unreadable:", problem)
        finally:
            tape.eject()


main()

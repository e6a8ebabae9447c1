# expect: nothing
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
        with self._guard:
            if not self.mounted:
                return []
            try:
                while len(blocks) < 8:
                    block = self._file.read(64)
                    if not block:
                        break
                    blocks.append(block)
                return json.loads(b"".join(blocks))
            except (EOFError, ValueError) as problem:
                reason = problem
        self.eject(reason)
        return []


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

# expect: missing-task-done
import enum
import queue
import threading
from pathlib import PurePath


class Kind(enum.Enum):
    RAW = ".nef"
    JPEG = ".jpg"
    SIDECAR = ".xmp"


class Importer(threading.Thread):
    def __init__(self, files, library):
        super().__init__(daemon=True)
        self.files, self.library = files, library

    def run(self):
        while True:
            kind, path = self.files.get()
            match kind:
                case Kind.SIDECAR:
                    continue
                case Kind.RAW:
                    folder = "negatives"
                case _:
                    folder = "prints"
            try:
                self.library.append(f"{folder}/{path}")
            finally:
                self.files.task_done()


def import_card(names):
    files, library = queue.Queue(16), []
    for _ in range(2):
        Importer(files, library).start()
    for name in names:
        files.put((Kind(PurePath(name).suffix), name))
    files.join()
    return sorted(library)


print(import_card(["a.nef", "a.xmp", "b.jpg"]))

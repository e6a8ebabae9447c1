# expect: worker-lost-after-fork
import logging
import os
import queue
import tempfile
import threading


class BackgroundHandler(logging.Handler):
    def __init__(self, fd):
        super().__init__()
        self._fd = fd
        self._records = queue.Queue(100)

    def start(self):
        self._writer = threading.Thread(target=self._write, daemon=True)
        self._writer.start()

    def _write(self):
        while (line := self._records.get()) is not None:
            os.write(self._fd, line.encode())

    def emit(self, record):
        self._records.put(self.format(record))

    def finish(self):
        self._records.put(None)
        self._writer.join()


def main():
    file = tempfile.TemporaryFile()
    handler = BackgroundHandler(file.fileno())
    logging.getLogger().addHandler(handler)
    handler.start()
    pid = os.fork()
    if pid == 0:
        logging.warning("serving")
        handler.finish()
        os._exit(0)
    os.waitpid(pid, 0)
    file.seek(0)
    assert file.read() == b"serving"


main()

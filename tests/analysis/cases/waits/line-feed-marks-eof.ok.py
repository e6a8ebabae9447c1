# expect: nothing
import io
import queue
import threading


class LineFeed:
    def __init__(self, stream):
        self._stream = stream
        self._lines = queue.Queue(64)
        self._thread = threading.Thread(target=self._read, daemon=True)

    def start(self):
        self._thread.start()
        return self

    def _read(self):
        try:
            while True:
                line = self._stream.readline()
                if not line:
                    break
                self._lines.put(line.rstrip())
        finally:
            self._lines.put(None)

    def expect(self, prefix):
        while True:
            line = self._lines.get()
            if line is None:
                self._lines.put(None)
                raise EOFError(prefix)
            if line.startswith(prefix):
                return line


feed = LineFeed(io.StringIO("booting\nfatal: no disk\n")).start()
try:
    print(feed.expect("ready"))
except EOFError:
    print("the tool ended early")

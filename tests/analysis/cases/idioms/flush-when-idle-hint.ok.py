# expect: nothing
import io
import queue
import threading


class Journal:
    def __init__(self, stream):
        self._stream = stream
        self._entries = queue.Queue(100)
        self._thread = threading.Thread(target=self._write, daemon=True)
        self._thread.start()

    def _write(self):
        for entry in iter(self._entries.get, None):
            self._stream.write(entry)
            if self._entries.empty():
                self._stream.flush()
        self._stream.flush()

    def log(self, text):
        self._entries.put(text + "\n")

    def close(self):
        self._entries.put(None)
        self._thread.join()


sink = io.StringIO()
journal = Journal(sink)
for word in ("a", "b", "c"):
    journal.log(word)
journal.close()
assert sink.getvalue() == "a\nb\nc\n"

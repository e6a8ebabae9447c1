# expect: nothing
import tempfile
import threading
from pathlib import Path
from watchdog.events import FileSystemEventHandler
from watchdog.observers import Observer


class ReadyWatcher(FileSystemEventHandler):
    def __init__(self, folder):
        self.ready = threading.Event()
        self._observer = Observer()
        self._observer.schedule(self, folder)
        self._observer.start()

    def on_created(self, event):
        self.close()
        self.ready.set()

    def close(self):
        self._observer.stop()
        if threading.current_thread() is not self._observer:
            self._observer.join()


with tempfile.TemporaryDirectory() as folder:
    watcher = ReadyWatcher(folder)
    Path(folder, "READY").touch()
    assert watcher.ready.wait(2)
    watcher.close()

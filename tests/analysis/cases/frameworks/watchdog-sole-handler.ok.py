# expect: nothing
import queue
import tempfile
from pathlib import Path
from watchdog.events import FileSystemEventHandler
from watchdog.observers import Observer


class RebuildTrigger(FileSystemEventHandler):
    def __init__(self):
        self.wakeups = queue.Queue(maxsize=1)
        self.changes = 0

    def on_any_event(self, event):
        self.changes += 1
        if not self.wakeups.full():
            self.wakeups.put_nowait(event.src_path)


with tempfile.TemporaryDirectory() as folder:
    trigger, observer = RebuildTrigger(), Observer()
    observer.schedule(trigger, folder)
    observer.start()
    for name in ("a.md", "b.md"):
        Path(folder, name).write_text("draft")
    print("rebuilding after", trigger.wakeups.get())
    observer.stop()
    observer.join()
assert trigger.changes

# expect: nothing
"""put_nowait cannot raise Full without a maxsize, and only two items are ever put."""

import queue
import threading

signals = queue.Queue()


def watch():
    while (signal := signals.get()) is not None:
        print(signal)


watcher = threading.Thread(target=watch)
watcher.start()
signals.put_nowait("ready")
signals.put_nowait(None)
watcher.join()

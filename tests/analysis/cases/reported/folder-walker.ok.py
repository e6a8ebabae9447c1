# expect: nothing
import queue
import threading
import time

TREE = {"/": ["/a", "/b"], "/a": ["/a/x", "/a/y"], "/b": ["/b/z"]}
folders = queue.Queue()
seen = []


def walk():
    while True:
        folder = folders.get()
        try:
            if folder is None:
                return
            time.sleep(0.01)
            seen.append(folder)
            for child in TREE.get(folder, ()):
                folders.put(child)
        finally:
            folders.task_done()


walkers = [threading.Thread(target=walk) for _ in range(2)]
for w in walkers:
    w.start()
folders.put("/")
folders.join()
for w in walkers:
    folders.put(None)
for w in walkers:
    w.join()
assert len(seen) == 6, seen

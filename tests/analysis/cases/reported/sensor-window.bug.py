# expect: mutated-after-put
import queue
import threading
import time

windows = queue.Queue(8)
totals = []


def summarise():
    for window in iter(windows.get, None):
        time.sleep(0.02)
        totals.append(sum(window))


thread = threading.Thread(target=summarise)
thread.start()
window = []
for reading in range(1, 10):
    window.append(reading)
    if len(window) == 3:
        windows.put(window)
        window.clear()
windows.put(None)
thread.join()
assert totals == [6, 15, 24], totals

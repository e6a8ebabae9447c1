# expect: nothing
import queue
import threading

updates = queue.Queue(50)


def download():
    for percent in range(0, 101, 25):
        updates.put(percent)


def on_timer(bar):
    while not updates.empty():
        bar.append(updates.get())


bar = []
thread = threading.Thread(target=download)
thread.start()
while thread.is_alive():
    on_timer(bar)
    thread.join(0.01)
on_timer(bar)
assert bar[-1] == 100

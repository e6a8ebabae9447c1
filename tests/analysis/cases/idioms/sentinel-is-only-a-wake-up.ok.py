# expect: nothing
"""The event does the stopping; the sentinel may be dropped because get() is timed."""

import contextlib
import queue
import threading

hints = queue.Queue(maxsize=1)
halt = threading.Event()


def listen():
    while not halt.is_set():
        try:
            hint = hints.get(timeout=0.05)
        except queue.Empty:
            continue
        if hint is not None:
            print(hint)


listeners = [threading.Thread(target=listen) for _ in range(2)]
for listener in listeners:
    listener.start()
halt.set()
with contextlib.suppress(queue.Full):
    hints.put_nowait(None)
for listener in listeners:
    listener.join()

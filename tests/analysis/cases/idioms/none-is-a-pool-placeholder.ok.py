# expect: nothing
"""None means "slot not built yet", not "stop"; every get is matched by a put."""

import queue
import threading

buffers = queue.LifoQueue(maxsize=2)
for _ in range(2):
    buffers.put(None)


def borrow():
    buffer = buffers.get()
    try:
        if buffer is None:
            buffer = bytearray(16)
        print(len(buffer))
    finally:
        buffers.put(buffer)


users = [threading.Thread(target=borrow) for _ in range(5)]
for user in users:
    user.start()
for user in users:
    user.join()

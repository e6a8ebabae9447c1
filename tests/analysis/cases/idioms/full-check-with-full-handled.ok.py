# expect: nothing
"""full() saves work; put_nowait with a Full handler makes the real decision."""

import queue
import threading

previews = queue.Queue(maxsize=2)


def offer(name):
    if previews.full():
        return False
    try:
        previews.put_nowait(name.upper())
    except queue.Full:
        return False
    return True


senders = [threading.Thread(target=offer, args=(name,)) for name in "abcde"]
for sender in senders:
    sender.start()
for sender in senders:
    sender.join()

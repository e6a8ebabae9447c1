# expect: nothing
"""The producer loops freely, but a semaphore caps what is queued at three."""

import queue
import threading

room = threading.BoundedSemaphore(3)
bricks = queue.Queue()


def lay():
    while True:
        brick = bricks.get()
        try:
            print("laid", brick)
        except Exception:
            pass
        finally:
            room.release()
            bricks.task_done()


threading.Thread(target=lay, daemon=True).start()
count = 0
while count < 30:
    room.acquire()
    bricks.put(count)
    count += 1
bricks.join()

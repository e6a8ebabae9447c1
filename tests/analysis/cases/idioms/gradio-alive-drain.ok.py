# expect: nothing
import queue
import threading
import time


def generate(out):
    for i in range(5):
        time.sleep(0.01)
        out.put(i)


def follow():
    out = queue.Queue(4)
    thread = threading.Thread(target=generate, args=(out,))
    thread.start()
    while thread.is_alive() or not out.empty():
        try:
            yield out.get(timeout=0.02)
        except queue.Empty:
            pass


assert list(follow()) == [0, 1, 2, 3, 4]

# expect: nothing
import queue
import threading

dirty = queue.Queue(1)
quit_ = threading.Event()


def poke():
    try:
        dirty.put_nowait(True)
    except queue.Full:
        pass


def redraw():
    while not quit_.is_set():
        dirty.get()
        print("redraw")


t = threading.Thread(target=redraw)
t.start()
poke()
poke()
quit_.set()
poke()
t.join()

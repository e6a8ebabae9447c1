# expect: nothing
import itertools
import queue
import threading


def pin_loop(out, done):
    for i in itertools.count():
        while not done.is_set():
            try:
                out.put(i, timeout=0.02)
                break
            except queue.Full:
                continue
        if done.is_set():
            return


out, done = queue.Queue(2), threading.Event()
t = threading.Thread(target=pin_loop, args=(out, done))
t.start()
print(out.get())
done.set()
t.join()

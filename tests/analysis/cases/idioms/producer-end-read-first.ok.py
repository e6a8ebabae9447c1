# expect: nothing
import queue
import threading
import time


def scan(out, finished):
    try:
        for n in range(30):
            out.put(n)
    finally:
        finished.set()


def follow():
    out, finished = queue.Queue(8), threading.Event()
    scanner = threading.Thread(target=scan, args=(out, finished))
    scanner.start()
    while True:
        last_round = finished.is_set()
        while not out.empty():
            yield out.get()
        if last_round:
            break
        time.sleep(0.001)
    scanner.join()


assert list(follow()) == list(range(30))

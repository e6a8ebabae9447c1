# expect: nothing
import queue
import threading

window = threading.Semaphore(8)
packets = queue.SimpleQueue()


def receive():
    n = 0
    while True:
        window.acquire()
        packets.put(n)
        n += 1


threading.Thread(target=receive, daemon=True).start()
for _ in range(50):
    packets.get()
    window.release()

# expect: nothing
import queue
import threading

free, filled = queue.Queue(), queue.Queue()
for _ in range(3):
    free.put(bytearray(4))


def capture():
    n = 0
    while True:
        buffer = free.get()
        buffer[0] = n % 256
        filled.put(buffer)
        n += 1


threading.Thread(target=capture, daemon=True).start()
for expected in range(20):
    buffer = filled.get()
    assert buffer[0] == expected
    free.put(buffer)

# expect: nothing
import itertools
import queue
import threading


def capture(free, filled):
    for n in itertools.count():
        buffer = free.get()
        buffer[0] = n % 256
        filled.put(buffer)


def main():
    free, filled = queue.Queue(), queue.Queue()
    for _ in range(3):
        free.put(bytearray(16))
    threading.Thread(target=capture, args=(free, filled), daemon=True).start()
    seen = []
    while len(seen) < 20:
        buffer = filled.get()
        seen.append(buffer[0])
        free.put(buffer)
    assert seen == list(range(20))


main()

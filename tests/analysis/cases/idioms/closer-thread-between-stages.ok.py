# expect: nothing
import queue
import threading


def spawn(target, *args):
    thread = threading.Thread(target=target, args=args)
    thread.start()
    return thread


def double(source, sink):
    for n in iter(source.get, None):
        sink.put(n * 2)


def close_after(threads, sink, readers):
    for thread in threads:
        thread.join()
    for _ in range(readers):
        sink.put(None)


def feed(sink):
    for n in range(20):
        sink.put(n)


raw, middle, final = queue.Queue(2), queue.Queue(2), queue.Queue(2)
spawn(close_after, [spawn(feed, raw)], raw, 4)
spawn(close_after, [spawn(double, raw, middle) for _ in range(4)], middle, 2)
spawn(close_after, [spawn(double, middle, final) for _ in range(2)], final, 1)
assert sum(iter(final.get, None)) == 760

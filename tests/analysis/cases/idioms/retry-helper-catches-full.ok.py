# expect: nothing
import itertools
import queue
import threading


def persist(action, cancelled):
    while not cancelled.is_set():
        try:
            action()
            return True
        except queue.Full:
            continue
    return False


def produce(out, cancelled):
    for n in itertools.count():
        if not persist(lambda: out.put(n, timeout=0.01), cancelled):
            return


def main():
    out, cancelled = queue.Queue(2), threading.Event()
    producer = threading.Thread(target=produce, args=(out, cancelled))
    producer.start()
    first = [out.get() for _ in range(5)]
    cancelled.set()
    producer.join()
    assert first == [0, 1, 2, 3, 4]


main()

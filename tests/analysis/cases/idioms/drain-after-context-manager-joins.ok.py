# expect: nothing
import contextlib
import queue
import threading


@contextlib.contextmanager
def running(target, arglists):
    threads = [threading.Thread(target=target, args=a) for a in arglists]
    for thread in threads:
        thread.start()
    try:
        yield threads
    finally:
        for thread in threads:
            thread.join()


def probe(host, out):
    out.put((host, len(host)))


def survey(hosts):
    out = queue.Queue()
    with running(probe, [(h, out) for h in hosts]):
        print("probing")
    found = {}
    while not out.empty():
        host, size = out.get()
        found[host] = size
    return found


assert survey(["a", "bb", "ccc"]) == {"a": 1, "bb": 2, "ccc": 3}

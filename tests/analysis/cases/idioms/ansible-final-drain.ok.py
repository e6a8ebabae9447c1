# expect: nothing
import queue
import threading


def probe(host, results):
    results.put((host, "ok"))


def run(hosts):
    results = queue.Queue()
    threads = [threading.Thread(target=probe, args=(h, results)) for h in hosts]
    for t in threads:
        t.start()
    while threads:
        threads.pop().join()
    out = {}
    while not results.empty():
        host, status = results.get_nowait()
        out[host] = status
    return out


assert len(run(["a", "b", "c"])) == 3

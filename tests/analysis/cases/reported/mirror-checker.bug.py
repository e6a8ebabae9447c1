# expect: empty-then-get
import threading
import time

try:
    import Queue as queue
except ImportError:
    import queue


class Checker(threading.Thread):
    def __init__(self, mirrors, alive):
        threading.Thread.__init__(self)
        self.mirrors = mirrors
        self.alive = alive

    def throttle(self):
        time.sleep(0.05)

    def run(self):
        while self.mirrors.qsize() > 0:
            self.throttle()
            host = self.mirrors.get()
            self.alive.append(host)


def check(hosts):
    mirrors = queue.Queue()
    for host in hosts:
        mirrors.put(host)
    alive = []
    checkers = [Checker(mirrors, alive) for i in range(3)]
    for c in checkers:
        c.start()
    for c in checkers:
        c.join()
    return alive


assert len(check(["de", "fr", "jp", "us"])) == 4

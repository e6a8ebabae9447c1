# expect: too-few-sentinels
import queue
import threading


class Scanner:
    def __init__(self, concurrency):
        self._ports = queue.Queue(concurrency * 4)
        self.open = []
        self._threads = [threading.Thread(target=self._probe) for _ in range(concurrency)]

    def _probe(self):
        while (port := self._ports.get()) is not None:
            if port % 11 == 0:
                self.open.append(port)

    def scan(self, ports):
        for t in self._threads:
            t.start()
        for port in ports:
            self._ports.put(port)
        self._ports.put(None)
        for t in self._threads:
            t.join()
        return sorted(self.open)


print(Scanner(4).scan(range(20, 60)))

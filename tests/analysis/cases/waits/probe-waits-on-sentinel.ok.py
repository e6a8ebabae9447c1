# expect: nothing
import multiprocessing
import sys
from multiprocessing import connection


def probe(device, conn):
    if device != "cpu":
        sys.exit(1)
    conn.send({"device": device, "cores": 2})


class Prober:
    def start(self, device):
        self._inbox, self._outbox = multiprocessing.Pipe(False)
        self._process = multiprocessing.Process(target=probe, args=(device, self._outbox))
        self._process.start()

    def result(self):
        connection.wait([self._inbox, self._process.sentinel])
        if not self._inbox.poll():
            return None
        return self._inbox.recv()

    def close(self):
        self._process.join()


if __name__ == "__main__":
    for device in ("cpu", "gpu"):
        prober = Prober()
        prober.start(device)
        print(prober.result())
        prober.close()

# expect: dead-process-wait
import multiprocessing as mp
import sys


def serve(config, ready, stop):
    if "root" not in config:
        print("no document root", file=sys.stderr)
        sys.exit(2)
    ready.set()
    stop.wait()


class Server:
    def __init__(self, config):
        self._ready = mp.Event()
        self._stop = mp.Event()
        self._process = mp.Process(target=serve, args=(config, self._ready, self._stop))

    def start(self):
        self._process.start()
        self._ready.wait()
        return True

    def close(self):
        self._stop.set()
        self._process.join()


if __name__ == "__main__":
    server = Server({})
    print("started:", server.start())
    server.close()

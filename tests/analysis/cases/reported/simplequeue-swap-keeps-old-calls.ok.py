# expect: nothing
import multiprocessing
import time


def make_channel(ctx):
    return ctx.SimpleQueue()


def announce(channel):
    channel.put("ready")


class Supervisor:
    def __init__(self):
        self._ctx = multiprocessing.get_context("fork")
        self._status = make_channel(self._ctx)

    def _poll(self):
        if self._status.empty():
            time.sleep(0.05)
            return None
        return self._status.get()

    def boot(self):
        child = self._ctx.Process(target=announce, args=(self._status,))
        child.start()
        while self._poll() != "ready":
            print("waiting")
        child.join()


if __name__ == "__main__":
    Supervisor().boot()

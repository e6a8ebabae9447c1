# expect: unsupported-queue-call
import multiprocessing
import queue


def make_channel(ctx):
    return ctx.SimpleQueue()


def announce(channel):
    channel.put("ready")


class Supervisor:
    def __init__(self):
        self._ctx = multiprocessing.get_context("fork")
        self._status = make_channel(self._ctx)

    def _poll(self):
        try:
            return self._status.get(timeout=0.05)
        except queue.Empty:
            return None

    def boot(self):
        child = self._ctx.Process(target=announce, args=(self._status,))
        child.start()
        while self._poll() != "ready":
            print("waiting")
        child.join()


if __name__ == "__main__":
    Supervisor().boot()

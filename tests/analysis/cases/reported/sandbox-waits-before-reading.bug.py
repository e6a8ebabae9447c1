# expect: join-before-drain
import multiprocessing


def _child(fn, channel):
    try:
        outcome = fn()
    except Exception as exc:
        outcome = exc
    channel.put(outcome)


class Isolated:
    def __init__(self, fn):
        self._channel = multiprocessing.Queue(1)
        self._process = multiprocessing.Process(target=_child, args=(fn, self._channel))

    def start(self):
        self._process.start()
        return self

    def wait(self):
        self._process.join()
        return self._process.exitcode

    def result(self):
        if self.wait() != 0:
            raise RuntimeError("child crashed")
        return self._channel.get()


def profile():
    return [str(n) for n in range(50_000)]


if __name__ == "__main__":
    assert len(Isolated(profile).start().result()) == 50_000

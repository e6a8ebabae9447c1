# expect: nothing
import queue
import threading
import time

MIRRORS = {"eu": 0.01, "us": 0.03, "asia": 0.05}


class Resolver:
    def __init__(self, mirrors):
        self._mirrors = mirrors

    def _ping(self, name, answers):
        time.sleep(self._mirrors[name])
        answers.put(name)

    def by_speed(self):
        answers = queue.Queue(maxsize=len(self._mirrors))
        for name in self._mirrors:
            threading.Thread(target=self._ping, args=(name, answers)).start()
        for _ in self._mirrors:
            yield answers.get()


def fastest(resolver):
    for name in resolver.by_speed():
        return name


assert fastest(Resolver(MIRRORS)) in MIRRORS

# expect: empty-then-get
import contextlib
import queue
import time
from concurrent.futures import ThreadPoolExecutor


class Sessions:
    def __init__(self):
        self._idle = queue.LifoQueue(maxsize=8)
        self._idle.put_nowait({"warm": True})

    @property
    def has_idle(self):
        return not self._idle.empty()

    def _checkout(self):
        if self.has_idle:
            time.sleep(0.05)  # refresh the token
            return self._idle.get_nowait()
        return {"warm": False}

    @contextlib.contextmanager
    def lend(self):
        session = self._checkout()
        try:
            yield session
        finally:
            with contextlib.suppress(queue.Full):
                self._idle.put_nowait(session)


sessions = Sessions()


def call(n):
    with sessions.lend() as session:
        time.sleep(0.1)
        return n, session["warm"]


with ThreadPoolExecutor(3) as pool:
    print(list(pool.map(call, range(3))))

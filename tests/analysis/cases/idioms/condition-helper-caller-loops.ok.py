# expect: nothing
import itertools
import threading
import time


class Quota:
    def __init__(self, units):
        self._changed = threading.Condition()
        self._units = units

    def _park(self):
        self._changed.wait()

    def _try_take(self, n):
        if self._units < n:
            return False
        self._units -= n
        return True

    def use(self, n):
        with self._changed:
            for _ in itertools.count():
                if self._try_take(n):
                    break
                self._park()
        time.sleep(0.002)
        with self._changed:
            self._units += n
            self._changed.notify_all()


quota = Quota(3)
threads = [threading.Thread(target=quota.use, args=(2,)) for _ in range(4)]
for t in threads:
    t.start()
for t in threads:
    t.join()

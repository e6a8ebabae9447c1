# expect: nothing
import threading
import time


class Journal:
    def __init__(self):
        self._memory_lock = threading.Lock()
        self._disk_lock = threading.Lock()
        self._memory, self._disk = [], []
        self._compactor = threading.Thread(target=self._compact)

    def start(self):
        self._compactor.start()

    def _compact(self):
        self._disk_lock.acquire()
        try:
            time.sleep(0.1)
            if not self._memory_lock.acquire(timeout=0.05):
                return
            try:
                self._disk = sorted(set(self._disk + self._memory))
            finally:
                self._memory_lock.release()
        finally:
            self._disk_lock.release()

    def commit(self, entry):
        with self._memory_lock:
            self._memory.append(entry)
            time.sleep(0.1)
            with self._disk_lock:
                self._disk.append(entry)

    def close(self):
        self._compactor.join()


journal = Journal()
journal.start()
journal.commit("a")
journal.close()

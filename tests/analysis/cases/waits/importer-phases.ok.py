# expect: nothing
import threading


class Importer:
    def __init__(self):
        self._rows_lock = threading.Lock()
        self._stats_lock = threading.Lock()
        self.rows = []
        self.count = 0

    def _load(self, chunk):
        for row in chunk:
            with self._rows_lock:
                self.rows.append(row)
                with self._stats_lock:
                    self.count += 1

    def _summary(self):
        with self._stats_lock:
            with self._rows_lock:
                return self.count, sum(self.rows)

    def run(self, chunks):
        loaders = [threading.Thread(target=self._load, args=(chunk,)) for chunk in chunks]
        for loader in loaders:
            loader.start()
        for loader in loaders:
            loader.join()
        return self._summary()


assert Importer().run([[1, 2], [3, 4]]) == (4, 10)

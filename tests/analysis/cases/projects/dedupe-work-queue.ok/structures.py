import queue


class UniqueQueue(queue.Queue):
    def _init(self, maxsize):
        super()._init(maxsize)
        self._known = set()

    def put(self, item, block=True, timeout=None):
        with self.mutex:
            if item in self._known:
                return
            self._known.add(item)
        super().put(item, block, timeout)

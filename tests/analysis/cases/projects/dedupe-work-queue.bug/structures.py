import queue


class UniqueQueue(queue.Queue):
    def _init(self, maxsize):
        super()._init(maxsize)
        self._known = set()

    def _put(self, item):
        if item not in self._known:
            self._known.add(item)
            super()._put(item)

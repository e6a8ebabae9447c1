# expect: nothing
import heapq
import itertools
import queue


class StableQueue(queue.PriorityQueue):
    def _init(self, maxsize):
        super()._init(maxsize)
        self._order = itertools.count()

    def _put(self, entry):
        heapq.heappush(self.queue, (entry[0], next(self._order), entry[1]))

    def _get(self):
        rank, _, item = heapq.heappop(self.queue)
        return rank, item


q = StableQueue(10)
q.put((1, {"a": 1}))
q.put((1, {"b": 2}))
print(q.get(), q.get())

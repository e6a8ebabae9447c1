# expect: nothing
import queue


class StablePriorityQueue(queue.PriorityQueue):
    def _init(self, maxsize):
        super()._init(maxsize)
        self._sequence = 0

    def _put(self, entry):
        self._sequence += 1
        super()._put((entry[0], self._sequence, entry[1]))

    def _get(self):
        priority, _, payload = super()._get()
        return priority, payload

    def __len__(self):
        return self.qsize()


alerts = StablePriorityQueue(10)
alerts.put((1, {"id": "a"}))
alerts.put((1, {"id": "b"}))
alerts.put((0, {"id": "c"}))
order = []
while alerts:
    order.append(alerts.get()[1]["id"])
assert order == ["c", "a", "b"] and len(alerts) == 0

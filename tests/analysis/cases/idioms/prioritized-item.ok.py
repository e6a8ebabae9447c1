# expect: nothing
import dataclasses
import queue
import threading


@dataclasses.dataclass(order=True)
class Item:
    priority: float
    payload: object = dataclasses.field(compare=False, default=None)


def work(q):
    while (item := q.get()).payload is not None:
        print(item.payload)


q = queue.PriorityQueue(20)
threads = [threading.Thread(target=work, args=(q,)) for _ in range(2)]
for t in threads:
    t.start()


for i in range(5):
    q.put(Item(1, {"run": i}))


for t in threads:
    q.put(Item(float("inf")))


for t in threads:
    t.join()

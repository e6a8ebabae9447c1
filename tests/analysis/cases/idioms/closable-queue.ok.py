# expect: nothing
from queue import Queue
from threading import Thread


class ClosableQueue(Queue):
    SENTINEL = object()

    def close(self):
        self.put(self.SENTINEL)

    def __iter__(self):
        while True:
            item = self.get()
            try:
                if item is self.SENTINEL:
                    return
                yield item
            finally:
                self.task_done()


def show(source):
    for item in source:
        print(item)


q = ClosableQueue(5)
threads = [Thread(target=show, args=(q,)) for _ in range(3)]
for t in threads:
    t.start()
for n in range(10):
    q.put(n)
for _ in threads:
    q.close()
q.join()
for t in threads:
    t.join()

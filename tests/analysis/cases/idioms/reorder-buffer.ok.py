# expect: nothing
import queue
from concurrent.futures import ThreadPoolExecutor

finished = queue.PriorityQueue()


def fetch(index, name):
    finished.put((index, {"segment": name}))


names = ["a.ts", "b.ts", "c.ts"]
with ThreadPoolExecutor(2) as pool:
    for index, name in enumerate(names):
        pool.submit(fetch, index, name)
while not finished.empty():
    print(finished.get()[1])

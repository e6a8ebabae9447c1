# expect: nothing
import queue
import sys
import threading

errors = queue.Queue()


def guarded(n):
    try:
        print(10 // n)
    except Exception:
        errors.put(sys.exc_info())


threads = [threading.Thread(target=guarded, args=(n,)) for n in (1, 2, 5)]
for t in threads:
    t.start()
for t in threads:
    t.join()
if not errors.empty():
    raise errors.get()[1]

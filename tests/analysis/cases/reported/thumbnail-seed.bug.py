# expect: full-queue-deadlock
import queue
import threading

WORKERS = 3


def shrink(todo, done):
    for name in iter(todo.get, None):
        done.append(name + ".thumb")


def make_thumbnails(names):
    todo, done = queue.Queue(2 * WORKERS), []
    threads = [threading.Thread(target=shrink, args=(todo, done)) for _ in range(WORKERS)]
    for name in names:
        todo.put(name)
    for t in threads:
        t.start()
    for _ in threads:
        todo.put(None)
    for t in threads:
        t.join()
    return done


print(make_thumbnails(["img%d" % n for n in range(20)]))

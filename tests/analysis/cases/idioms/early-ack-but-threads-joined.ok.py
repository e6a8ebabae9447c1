# expect: nothing
import itertools
import queue
import threading
import time


def resize(pending, out):
    while True:
        image = pending.get()
        pending.task_done()
        if image is None:
            return
        time.sleep(0.002)
        out.append(image)


def wait_for_all(*waitables):
    for waitable in waitables:
        waitable.join()


pending, out = queue.Queue(4), []
crew = tuple(threading.Thread(target=resize, args=(pending, out)) for _ in range(2))
for member in crew:
    member.start()
for image in itertools.chain(range(8), itertools.repeat(None, len(crew))):
    pending.put(image)
pending.join()
wait_for_all(*crew)
assert len(out) == 8

# expect: worker-dies-on-error
import logging
import queue
import threading

steps = queue.Queue(10)


def apply(step):
    if step.startswith("DROP"):
        raise RuntimeError("refusing " + step)
    print(step)


def runner():
    while True:
        step = steps.get()
        try:
            apply(step)
        finally:
            steps.task_done()


threading.Thread(target=runner, daemon=True).start()
for step in ("CREATE a", "DROP b", "CREATE c"):
    steps.put(step)
steps.join()

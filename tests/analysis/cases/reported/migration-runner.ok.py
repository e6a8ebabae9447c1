# expect: nothing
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
        except Exception:
            logging.exception("step failed")
        finally:
            steps.task_done()


threading.Thread(target=runner, daemon=True).start()
for step in ("CREATE a", "DROP b", "CREATE c"):
    steps.put(step)
steps.join()

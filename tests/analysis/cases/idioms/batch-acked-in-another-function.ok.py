# expect: nothing
"""Rejected items are acknowledged at once, kept ones after the batch is sent."""

import queue
import threading

grades = queue.Queue(maxsize=10)


def gather():
    bundle = []
    while len(bundle) < 3:
        try:
            grade = grades.get(timeout=0.02)
        except queue.Empty:
            break
        if grade is None:
            grades.task_done()
            continue
        bundle.append(grade)
    return bundle


def publish():
    while True:
        bundle = gather()
        try:
            if bundle:
                print(sum(bundle) / len(bundle))
        except Exception as error:
            print("lost a bundle", error)
        finally:
            for _ in bundle:
                grades.task_done()


threading.Thread(target=publish, daemon=True).start()
for grade in (4, None, 5, 3, 2):
    grades.put(grade)
grades.join()

# expect: early-sentinel
import time
from functools import wraps
from queue import Queue
from threading import Thread

PARENTS = {"ada": ["bo", "cy"], "bo": ["di"], "cy": [], "di": []}


class Enquiry:
    def __init__(self, clerk, pending, findings):
        self._clerk = clerk
        self._pending = pending
        self.findings = findings

    def ask(self, *args, **kwargs):
        self._pending.put([args, kwargs])

    def answers(self):
        self._pending.put(None)
        while self._clerk.is_alive():
            self._clerk.join(0.1)
        self._pending.join()
        return list(self.findings)


def in_background(lookup):
    @wraps(lookup)
    def begin():
        pending = Queue()
        findings = []

        def clerk_loop():
            while True:
                request = pending.get()
                if request is None:
                    pending.task_done()
                    break
                args, kwargs = request
                findings.append(lookup(*args, **kwargs))
                pending.task_done()

        clerk = Thread(target=clerk_loop, daemon=True)
        clerk.start()
        return Enquiry(clerk, pending, findings)

    return begin


@in_background
def trace(person):
    time.sleep(0.05)
    for parent in PARENTS[person]:
        enquiry.ask(parent)
    return person


enquiry = trace()
enquiry.ask("ada")
print(enquiry.answers())

# expect: nothing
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
        return list(self.findings)


def in_background(lookup):
    @wraps(lookup)
    def begin():
        pending = Queue(maxsize=32)
        findings = []

        def clerk_loop():
            while True:
                request = pending.get()
                if request is None:
                    break
                trail = [request]
                while trail:
                    args, kwargs = trail.pop()
                    try:
                        finding, leads = lookup(*args, **kwargs)
                        findings.append(finding)
                        trail.extend([(lead,), {}] for lead in leads)
                    except Exception as error:
                        findings.append(error)

        clerk = Thread(target=clerk_loop, daemon=True)
        clerk.start()
        return Enquiry(clerk, pending, findings)

    return begin


@in_background
def trace(person):
    time.sleep(0.05)
    return person, PARENTS[person]


enquiry = trace()
enquiry.ask("ada")
print(enquiry.answers())

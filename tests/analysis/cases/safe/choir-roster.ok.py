# expect: nothing
"""Sort singers into sections."""

import functools
import sys
import threading
from queue import Queue

SECTIONS = {"S": "soprano", "A": "alto", "T": "tenor", "B": "bass"}


def reports(*kinds):
    def decorate(function):
        @functools.wraps(function)
        def guarded(*args, **kwargs):
            try:
                return function(*args, **kwargs)
            except kinds as error:
                print(f"{function.__name__}: {error!r}", file=sys.stderr)

        return guarded

    return decorate


@reports(Exception)
def seat(form, roster):
    name, voice = form.split(",")
    roster.append((SECTIONS[voice.strip()], name))


def secretary(forms, roster):
    while True:
        form = forms.get()
        seat(form, roster)
        forms.task_done()


forms, roster = Queue(10), []
threading.Thread(target=functools.partial(secretary, forms, roster), daemon=True).start()
for text in ("Mia, S", "Leo", "Kai, X", "Uma, A"):
    forms.put(text)
forms.join()
assert sorted(roster) == [("alto", "Uma"), ("soprano", "Mia")]

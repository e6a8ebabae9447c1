# expect: nothing
"""Work out the class averages for end-of-term reports."""

import functools
import statistics
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass


@dataclass(frozen=True)
class Form:
    name: str
    marks: dict


def in_background(method):
    @functools.wraps(method)
    def submit(self, *args):
        return self._executor.submit(method, self, *args)

    return submit


class Office:
    def __init__(self, clerks=2):
        self._executor = ThreadPoolExecutor(max_workers=clerks)

    def __enter__(self):
        return self

    def __exit__(self, *exc_info):
        self._executor.shutdown()


class ReportOffice(Office):
    def _fetch_register(self, form):
        time.sleep(0.1)
        return sorted(form.marks)

    def _average(self, form, pupil):
        return statistics.mean(form.marks[pupil])

    @in_background
    def pupil_average(self, form, pupil):
        return self._average(form, pupil)

    @in_background
    def form_average(self, form):
        pupils = self._fetch_register(form)
        return form.name, statistics.mean(self._average(form, pupil) for pupil in pupils)


def main():
    forms = [
        Form("7A", {"Ada": [70, 80], "Ben": [60, 50]}),
        Form("7B", {"Cai": [90, 70], "Dee": [40, 80]}),
        Form("7C", {"Eli": [55, 65]}),
    ]
    with ReportOffice() as office:
        assert office.pupil_average(forms[0], "Ada").result() == 75
        jobs = [office.form_average(form) for form in forms]
        averages = dict(job.result() for job in as_completed(jobs))
    assert averages == {"7A": 65, "7B": 70, "7C": 60}, averages


if __name__ == "__main__":
    main()

# expect: nothing
"""Work out each pupil's average and gather them into class reports."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass


@dataclass
class Form:
    name: str
    marks: dict


class ReportOffice:
    def __init__(self, clerks=2):
        self._pool = ThreadPoolExecutor(max_workers=clerks)
        self._pupil_pool = ThreadPoolExecutor(max_workers=clerks)

    def __enter__(self):
        return self

    def __exit__(self, *exc_info):
        self._pool.shutdown()
        self._pupil_pool.shutdown()

    def reports(self, forms):
        pending = {form.name: self._pool.submit(self._report, form) for form in forms}
        return {name: future.result() for name, future in pending.items()}

    def _report(self, form):
        heading = self._heading(form)
        return heading, self._averages(form)

    def _heading(self, form):
        time.sleep(0.1)
        return f"Summer term, form {form.name}"

    def _averages(self, form):
        averages = self._pupil_pool.map(statistics.mean, form.marks.values())
        return dict(zip(form.marks, averages))


def main():
    forms = [
        Form("3A", {"Asha": [70, 80], "Ben": [55, 65]}),
        Form("3B", {"Cleo": [90, 94], "Dev": [40, 60]}),
        Form("3C", {"Emil": [62, 68]}),
    ]
    with ReportOffice() as office:
        reports = office.reports(forms)
    assert reports["3B"] == ("Summer term, form 3B", {"Cleo": 92, "Dev": 50}), reports


if __name__ == "__main__":
    main()

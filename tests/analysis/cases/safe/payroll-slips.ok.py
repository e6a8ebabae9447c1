# expect: nothing
"""Work out wages in child processes, with exactly one answer for each timesheet."""

import multiprocessing as mp
import queue
from decimal import Decimal


def clerk(sheets, slips):
    for name, hours, rate in iter(sheets.get, "home time"):
        try:
            slip = str(Decimal(hours) * Decimal(rate))
        except Exception as error:
            slip = f"error: {type(error).__name__}"
        slips.put((name, slip))


def next_slip(slips, clerks):
    while True:
        try:
            return slips.get(timeout=0.1)
        except queue.Empty:
            if any(c.exitcode not in (None, 0) for c in clerks):
                raise RuntimeError("a clerk crashed") from None


def run_payroll(timesheets):
    sheets, slips = mp.Queue(), mp.Queue()
    clerks = [mp.Process(target=clerk, args=(sheets, slips)) for _ in range(2)]
    for c in clerks:
        c.start()
    try:
        for sheet in timesheets + ["home time"] * len(clerks):
            sheets.put(sheet)
        return dict(next_slip(slips, clerks) for _ in timesheets)
    except BaseException:
        sheets.cancel_join_thread()
        for c in clerks:
            c.terminate()
        raise
    finally:
        for c in clerks:
            c.join()


if __name__ == "__main__":
    paid = run_payroll([("Ada", "10", "15.50"), ("Ben", "ill", "14"), ("Cleo", "3", "20")])
    assert paid["Ada"] == "155.00" and paid["Ben"].startswith("error")

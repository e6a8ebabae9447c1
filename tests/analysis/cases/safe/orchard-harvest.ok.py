# expect: nothing
"""A child process grades apples and hands back a snapshot after every crate."""

import enum
import multiprocessing
import queue


class Signal(enum.Enum):
    FINISHED = 1


def grade(crates, reports):
    tally = {"eating": 0, "cider": 0}
    try:
        for crate in crates:
            for diameter in crate:
                tally["eating" if diameter >= 65 else "cider"] += 1
            reports.put({**tally})
    except Exception as error:
        reports.put(repr(error))
    finally:
        reports.put(Signal.FINISHED)


def reports_from(child, reports):
    while True:
        alive = child.is_alive()
        try:
            report = reports.get(timeout=0.1)
        except queue.Empty:
            if not alive:
                raise ChildProcessError(child.exitcode) from None
        else:
            if report is Signal.FINISHED:
                return
            yield report


if __name__ == "__main__":
    reports = multiprocessing.Queue(2)
    crates = [[70, 50], [66, 80, 40], ["pear"]]
    grader = multiprocessing.Process(target=grade, args=(crates, reports))
    grader.start()
    history = list(reports_from(grader, reports))
    grader.join()
    assert history[:2] == [{"eating": 1, "cider": 1}, {"eating": 3, "cider": 2}]
    assert "TypeError" in history[2]

"""The work of fixing grows in step with a file's findings, and one bad fix does not hold up the others."""

import cProfile
import pstats

import pytest

from qlint.analysis.session import Session
from qlint.filtering.settings import Settings
from qlint.findings import Edit
from qlint.fixes import batches
from qlint.linting import repair as repairing

WORKER = """
def serve_{n}(jobs):
    while True:
        job = jobs.get()
        print(int(job))
        jobs.task_done()
def start_{n}():
    jobs = queue.Queue(9)
    threading.Thread(target=serve_{n}, args=(jobs,), daemon=True).start()
    jobs.put(input())
    jobs.join()
"""
FILES = {
    "a function for each": ("import queue, threading\n", WORKER),
    "one long function": (
        "import threading\ndef job(n):\n    print(n)\ndef main():\n",
        "    threading.Thread(target=job({n})).start()\n",
    ),
}


def fixed(write, shape, size):
    head, part = FILES[shape]
    path = write(f"{size}/program.py", head + "".join(part.format(n=n) for n in range(size)))
    return repairing.repair(Session(), str(path), path.read_bytes(), Settings(), allows_unsafe=True)


def work(write, shape, size):
    """How often the file is analysed, and how many functions are called in all."""
    with cProfile.Profile() as profile:
        assert fixed(write, shape, size).fixed == size
    counts = {(file, name): row[1] for (file, _, name), row in pstats.Stats(profile).stats.items()}
    analyses = counts[repairing.lint.__code__.co_filename, "lint"]
    return analyses, pstats.Stats(profile).total_calls


@pytest.mark.parametrize("shape", FILES)
def test_work_grows_in_step_with_the_findings(shape, write):
    fixed(write, shape, 1)  # imports
    (analyses, calls), (more_analyses, more_calls) = (work(write, shape, size) for size in (10, 40))
    assert more_analyses == analyses <= 3
    assert more_calls < 4.5 * calls


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda edit: edit._replace(lines=("x = (",)), "the result would not parse"),
        (lambda edit: Edit(edit.start, edit.start, ("        pass",)), "the finding would remain"),
    ],
)
def test_a_bad_fix_is_refused_alone(spoil, reason, write, monkeypatch):
    def spoiled(fix):
        if fix.finding.span.line not in (29, 39):  # before and after the others are fixed
            return fix
        return fix._replace(repair=fix.repair._replace(edits=(spoil(fix.repair.edits[1]),)))

    monkeypatch.setattr(repairing, "compatible", lambda fixes: batches.compatible(map(spoiled, fixes)))
    result = fixed(write, "a function for each", 5)
    assert (result.fixed, [why for _, why in result.refusals]) == (4, [reason])
    assert result.content.count(b"finally") == 4

"""A named file brings along the findings in other files that it is a party to."""

import pytest

MAIN = """\
import queue

from crew import start, wait_for
from worker import work

jobs = queue.Queue(8)
workers = start(work, jobs)
jobs.put(None)
wait_for(workers)
"""
WORKER = "def work(jobs):\n    while (job := jobs.get()) is not None:\n        print(job)\n"
CREW = """\
import threading

def start(work, jobs):
    workers = [threading.Thread(target=work, args=(jobs,)) for _ in range(4)]
    for worker in workers:
        worker.start()
    return workers

def wait_for(workers):
    for worker in workers:
        worker.join()
"""


@pytest.fixture(autouse=True)
def application(write):
    for name, text in {"main.py": MAIN, "worker.py": WORKER, "crew.py": CREW}.items():
        write(name, text)


@pytest.mark.parametrize("names", ["worker.py", "crew.py", "worker.py crew.py", "worker.py main.py crew.py"])
def test_it_is_reported_once(flagged, names):
    for _ in ("cold", "cached"):
        assert flagged(*names.split()) == ["main.py"]


@pytest.mark.parametrize("flags", [[], ["--fix", "--unsafe-fixes"]])
def test_it_fails_the_run_and_the_other_file_is_left_alone(run_qlint, tmp_path, flags):
    result = run_qlint(*flags, "worker.py")
    assert result.returncode == 1
    assert "main.py was not named" in result.stderr
    assert result.stderr.endswith("1 error. 1 file read, 1 analysed.\n")
    assert (tmp_path / "main.py").read_text() == MAIN


def test_the_other_files_own_findings_stay_out(findings, write, pool):
    write("main.py", MAIN + pool.replace("work(", "other(").replace("=work", "=other"))
    assert len(findings("main.py")) == 2
    assert [finding["line"] for finding in findings("worker.py")] == [8]


def test_curing_it_is_seen_through_the_cache(flagged, write):
    assert flagged("worker.py")
    write("main.py", MAIN.replace("jobs.put", "for _ in workers: jobs.put"))
    assert flagged("worker.py") == []


@pytest.mark.parametrize("line", ["exclude = ['main.py']", "per-file-ignores = {'main.py' = ['QL3']}"])
def test_the_other_files_configuration_applies(flagged, write, line):
    write("pyproject.toml", f"[tool.qlint]\n{line}\n")
    assert flagged("worker.py") == []


def test_a_baseline_records_it_once(run_qlint, flagged):
    for _ in range(2):
        assert "accepts 1 finding" in run_qlint("--write-baseline", "accepted.json", "worker.py").stderr
    assert flagged("--baseline", "accepted.json", "worker.py") == []

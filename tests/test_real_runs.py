"""The model is held to what programs really do. benchmarks/real_runs.py runs them and compares."""

import os
from pathlib import Path

import pytest

from benchmarks import real_runs
from qlint.catalogue import fixtures_folder
from qlint.interpret import contexts, methods

pytestmark = pytest.mark.skipif(os.name != "posix", reason="a program is stopped by its process group")

PROGRAM = """\
import queue, threading
jobs = queue.Queue()
lock = threading.Lock()
def size():
    with lock:
        return jobs.qsize()
def work():
    jobs.get()
size()
jobs.put(1)
worker = threading.Thread(target=work)
worker.start()
worker.join()
"""


def recorded(script):
    """All that a program which ends by itself does, however slowly."""
    return real_runs.record(script, quiet_seconds=real_runs.MOST_SECONDS)


@pytest.fixture
def script(write):
    return write("main.py", PROGRAM).resolve()


def outcomes(script, operations):
    return [verdict.outcome for verdict in real_runs.check(script, operations)]


@pytest.mark.timeout(600)
def test_all_that_the_fixtures_do_is_in_the_model():
    checked = dict(real_runs.check_all(real_runs.programs_in(fixtures_folder())))
    faults = [f"{path}: {v.operation}: {v.outcome}" for path in checked for v in checked[path] if v.is_fault]
    assert faults == []
    assert sum(map(bool, checked.values())) > len(checked) / 2


@pytest.mark.parametrize(
    "name",
    [
        "idioms/last-sender-closes-refcount.ok.py",
        "idioms/pills-after-join-in-exit.ok.py",
        "projects/base-acknowledges.ok",
        "reported/site-walker.ok.py",
        "reported/token-bridge.ok.py",
    ],
)
def test_less_direct_operations_are_in_the_model(tmp_path, name):
    script = real_runs.copy_of(Path(__file__).parent / "analysis" / "cases" / name, tmp_path / "copy")
    assert set(outcomes(script, recorded(script))) == {"modelled"}


def test_a_queue_that_a_worker_makes_for_its_starter(write):
    text = """\
import queue, threading
class Office:
    def __init__(self):
        self.inbox = None
    def open(self):
        self.inbox = queue.Queue()
office = Office()
clerk = threading.Thread(target=office.open)
clerk.start()
clerk.join()
office.inbox.put(1)
"""
    script = write("main.py", text).resolve()
    assert outcomes(script, recorded(script)) == ["modelled"]


def test_a_run_says_who_did_what_where_and_under_which_locks(script):
    path = str(script)
    assert recorded(script) == [
        ([path, 6], "qsize", [path, 2], [["main", []]], [[path, 3]]),
        ([path, 10], "put", [path, 2], [["main", []]], []),
        ([path, 8], "get", [path, 2], [["thread", [[path, 12]]]], []),
    ]


def test_a_program_that_hangs_is_stopped_and_its_wait_is_kept(write):
    script = write("main.py", "import queue\nqueue.Queue().get()\n").resolve()
    assert [operation.method for operation in real_runs.record(script, quiet_seconds=1)] == ["get"]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("jobs.get()", "pass", "the model has no such operation"),
        ("jobs.get()", "queue.Queue().get()", "the model has another queue"),
        ("worker.start()", "worker.run()", "the model has another actor"),
        ("    jobs.get()", "    with lock: jobs.get()", "the model claims a lock that was not held"),
    ],
)
def test_the_model_of_a_slightly_different_program_fails(script, old, new, fault):
    operations = recorded(script)
    assert outcomes(script, operations) == ["modelled"] * 3
    script.write_text(PROGRAM.replace(old, new))
    assert outcomes(script, operations) == ["modelled", "modelled", fault]


def test_an_interpreter_that_forgets_to_release_a_lock_fails(script, monkeypatch):
    def never_released(run, manager, node, is_async, body):
        run.locks = methods.lock_identity(manager)
        body(manager)

    monkeypatch.setattr(contexts, "_holding", never_released)
    assert "the model claims a lock that was not held" in outcomes(script, recorded(script))


def test_a_gap_excuses_what_it_hides(write):
    text = "import queue\njobs = queue.Queue()\ngetattr(jobs, 'tup'[::-1])(1)\n"
    script = write("main.py", text).resolve()
    assert outcomes(script, recorded(script)) == ["behind a gap"]

"""The same lines are judged by where they are, and by how likely their error is."""

import pytest
from linting import lint_files, lint_text, verdicts

DRAIN = "def drain(jobs):\n    while not jobs.empty():\n        print(jobs.get())\n"
WORKER = """
import json, logging, math, queue, threading

class Record:
    def __init__(self, job):
        self.job = job

def work(inbox):
    while True:
        job = inbox.get()
        {}
        inbox.task_done()

jobs = queue.Queue(5)
threading.Thread(target=work, args=(jobs,), daemon=True).start()
jobs.put(input())
jobs.join()
"""
PLACES = {
    "alone": ("main.py", {}),
    "imported": ("main.py", {"user.py": "import main\n"}),
    "package": ("app/main.py", {"app/__init__.py": ""}),
    "below a package": ("app/tools/main.py", {"app/__init__.py": ""}),
    "tests folder": ("tests/main.py", {}),
    "test folder": ("test/main.py", {}),
    "test prefix": ("test_main.py", {}),
    "test suffix": ("main_test.py", {}),
    "conftest": ("conftest.py", {}),
    "namesake": ("contest.py", {}),
}


@pytest.fixture
def judge(tmp_path):
    def judge(text, place):
        name, others = PLACES[place]
        return verdicts(lint_files(tmp_path, {"pyproject.toml": "", name: text, **others}, notes=True))

    return judge


@pytest.mark.parametrize("place", PLACES)
def test_a_pattern_with_no_harm_is_a_warning_only_in_a_fragment(judge, place):
    assert judge(DRAIN, place) == ["QL101 warning" if place in ("alone", "namesake") else "QL101 note"]


@pytest.mark.parametrize(
    ("work", "levels"),
    [
        ("open(job)", {"alone": "error", "package": "warning", "tests folder": "error"}),
        ("json.loads(job)", {"alone": "error", "package": "warning", "tests folder": "error"}),
        ("int(job)", {"alone": "error", "package": "note"}),
        ("print(job)", {"alone": "warning", "package": "note", "tests folder": "note"}),
        ("math.log(job)", {"alone": "note", "package": "note", "tests folder": "note"}),
    ],
)
def test_a_package_needs_a_likelier_error_than_a_script(tmp_path, work, levels):
    for place, level in levels.items():
        name, others = PLACES[place]
        found = lint_files(tmp_path / place, {name: WORKER.format(work), **others}, notes=True)
        assert [finding.level for finding in found if finding.code == "QL201"] == [level], place


@pytest.mark.parametrize(("place", "level"), [("alone", "error"), ("tests folder", "note")])
def test_what_is_neither_hang_nor_race_is_a_note_in_test_code(judge, place, level):
    program = (
        "import queue\nq = queue.PriorityQueue(9)\nfor name in input():\n    q.put((1, {'name': name}))\n"
    )
    assert judge(program, place) == [f"QL501 {level}"]


@pytest.mark.parametrize(("base", "level"), [("object", "error"), ("unittest.TestCase", "note")])
def test_a_unittest_class_is_test_code_in_any_file(judge, base, level):
    program = f"""
        import queue, unittest

        class Ranking({base}):
            def test_ranks(self):
                q = queue.PriorityQueue(9)
                for name in input():
                    q.put((1, {{"name": name}}))
    """
    assert judge(program, "alone") == [f"QL501 {level}"]


@pytest.mark.parametrize(
    "lines",
    [
        ["buffer = bytearray(len(job))", "record = Record(job)", "source = open(job)"],
        ["source = open(job)", "buffer = bytearray(len(job))", "logging.info(job)"],
    ],
)
def test_a_file_is_blamed_and_not_an_allocation(tmp_path, lines):
    [finding] = lint_text(tmp_path, WORKER.format("\n        ".join(lines)))
    assert finding.trace[1].message.startswith("`open()` raises")


def test_a_message_names_the_queue_as_the_code_there_does(tmp_path):
    [finding] = lint_text(tmp_path, WORKER.format("open(job)"))
    assert "`inbox`" in finding.message
    assert "jobs" not in finding.message


def test_a_worker_that_dies_and_skips_its_task_done_is_one_finding(tmp_path):
    program = WORKER.format("json.loads(open(job).read())")
    assert verdicts(lint_text(tmp_path, program, notes=True)) == ["QL201 error"]


@pytest.mark.parametrize(("second", "lines"), [("jobs", [6]), ("spare", [6, 9])])
def test_a_queue_that_is_made_anew_is_reported_once(tmp_path, second, lines):
    program = f"""
        import queue

        class Inbox:
            def __init__(self):
                self.jobs = queue.Queue()

            def reset(self):
                self.{second} = queue.Queue()

            def submit(self, job):
                self.jobs.put(job)
                self.{second}.put(job)
    """
    found = lint_text(tmp_path, program, notes=True)
    assert [(finding.code, finding.span.line) for finding in found] == [("QL401", line) for line in lines]
    others = [other.span.line for other in found[0].related if "same bug" in other.message]
    assert others == ([9] if second == "jobs" else [])

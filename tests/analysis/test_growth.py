"""A bug is found however it is spelt and however large the program grows, in proportionate work."""

from pathlib import Path

import pytest
from linting import lint_files, lint_folder, lint_text, write
from modelling import model_of

from qlint.analysis.session import Session
from qlint.filtering.settings import Settings
from qlint.findings import Finding
from qlint.frontends.summary import budget_lines
from qlint.interpret import budgets, flow
from qlint.interpret.flow import Flow
from qlint.linting.lint import lint
from qlint.model import paths
from qlint.model.values import MAX_ATOMS, NONE, Overflow, Unknown, union
from qlint.model.workers import actors_behind
from qlint.slicing.slice import Slice

HEAD = "import queue, threading\njobs = queue.Queue(10)\n"
WORKER = "def work():\n    while (job := jobs.get()) is not None:\n        print(job)\n"
START = "pool = [threading.Thread(target=work) for _ in range(3)]\nfor worker in pool:\n    worker.start()\n"
STOP = "jobs.put(None)\nfor worker in pool:\n    worker.join()\n"


def importers(size: int) -> dict[str, str]:
    files = {f"feed{n}.py": f"from bus import jobs\ndef feed():\n    jobs.put({n})\n" for n in range(size)}
    calls = "".join(f"import feed{n}\nfeed{n}.feed()\n" for n in range(size))
    main = "import threading\nfrom bus import jobs, work\n" + START + calls + STOP
    return files | {"bus.py": HEAD + WORKER, "main.py": main}


def puts(size: int) -> dict[str, str]:
    return {"main.py": HEAD + WORKER + START + "jobs.put(1)\n" * size + STOP}


def branches(size: int) -> dict[str, str]:
    choices = "".join(f"        if job == {n}:\n            print({n})\n" for n in range(size))
    return {"main.py": HEAD + WORKER + choices + START + STOP}


def mutual_recursion(size: int) -> dict[str, str]:
    functions = "".join(
        f"def f{n}(x):\n    jobs.put(1)\n    if x.left:\n        f{(n + 1) % size}(x.left)\n"
        f"    if x.right:\n        f{(n + 2) % size}(x.right)\n"
        for n in range(size)
    )
    return {"main.py": f"from trees import root\n{HEAD}{WORKER}{functions}{START}f0(root)\n{STOP}"}


def scripts(size: int) -> dict[str, str]:
    """Only the last one sends too few sentinels."""
    script = "import threading\nfrom bus import jobs, work\n" + START
    files = {f"script{n:02}.py": script + "jobs.put(None)\n" * 2 * (n < size - 1) + STOP for n in range(size)}
    return files | {"bus.py": HEAD + WORKER}


def errors(findings: list[Finding]) -> list[str]:
    return [finding.code for finding in findings if finding.level == "error"]


@pytest.mark.parametrize("project", [importers, puts, branches, mutual_recursion, scripts])
def test_events_grow_with_the_program_and_the_bug_stays(tmp_path: Path, monkeypatch, project) -> None:
    events, stamp = [], Flow.stamp
    monkeypatch.setattr(Flow, "stamp", lambda *arguments: events.append(0) or stamp(*arguments))
    counts = []
    for size in (4, 40):
        events.clear()
        found = lint_files(tmp_path / str(size), project(size))
        assert [finding.code for finding in found if finding.code.startswith("QL3")] == ["QL301"]
        counts.append(len(events))
    assert 0 < counts[1] < 12 * counts[0]


def fluent_methods(size: int) -> str:
    methods = "".join(f"    def step{n}(self):\n        return Step{n}(self)\n" for n in range(size))
    step = "(Stream):\n    def __init__(self, source):\n"
    step += "        self.jobs = queue.Queue(5)\n        source.send(1)\n"
    base = "import queue\nclass Stream:\n    def send(self, job):\n        self.jobs.put(job)\n"
    return base + methods + "".join(f"class Step{n}{step}" for n in range(size))


def closures(size: int) -> str:
    calls = "; ".join(f"f{n}()" for n in range(size))
    inner = "".join(f"    def f{n}():\n        {calls}\n" for n in range(size))
    return f"import queue\ndef run():\n    jobs = queue.Queue(5)\n{inner}    f0()\n"


@pytest.mark.parametrize("module", [fluent_methods, closures])
def test_code_that_leads_back_to_itself_in_many_ways_is_looked_at_a_few_times(tmp_path, monkeypatch, module):
    questions, has = [], Slice.has
    monkeypatch.setattr(Slice, "has", lambda *arguments: questions.append(0) or has(*arguments))
    counts = []
    for size in (3, 6):
        questions.clear()
        lint_files(tmp_path / str(size), {"app/__init__.py": "", "app/main.py": module(size)})
        counts.append(len(questions))
    assert 0 < counts[1] < 2**3 * counts[0]


def test_a_loop_is_not_followed_to_the_end_of_its_caller(tmp_path, monkeypatch):
    steps, successors = [], paths._successors
    monkeypatch.setattr(paths, "_successors", lambda *arguments: steps.append(0) or successors(*arguments))
    head = "import queue, threading, link\ndef answer(replies):\n    replies.put(1)\n    replies.put(None)\n"
    ask = """
def ask{n}():
    replies = queue.Queue(5)
    threading.Thread(target=answer, args=(replies,)).start()
    while replies.get() is not None:
        print(link)
"""
    counts = []
    for size in (5, 50):
        steps.clear()
        main = head + "".join(ask.format(n=n) for n in range(size)) + "while link.is_up:\n"
        main += "".join(f"    if link.wants({n}):\n        ask{n}()\n" for n in range(size))
        lint_files(tmp_path / str(size), {"main.py": main})
        counts.append(len(steps))
    assert 0 < counts[1] < 12 * counts[0]


def test_a_method_is_not_walked_for_each_of_its_heirs_once_the_budget_is_spent(tmp_path, monkeypatch):
    monkeypatch.setattr(budgets, "REPEATS_IN_PACKAGES", (100, 0))
    monkeypatch.setattr(flow, "MAX_EVENTS", 5000)
    method = "    def {}(self):\n        Thread(target=print).start()\n"
    base = "from threading import Thread\nclass Node:\n" + method.format("run") + "        print(1)\n" * 100
    heirs = "".join(f"class Node{n}(Node):\n" + method.format("own") for n in range(100))
    write(tmp_path, {"app/__init__.py": "", "app/main.py": base + heirs})
    outcome = lint(Session(), str(tmp_path / "app/main.py"), Settings())
    assert outcome.failure is None and outcome.spent_budgets


def test_what_one_program_stores_in_summed_up_values_reaches_no_other():
    crowded = [union(tuple(Unknown(0) for _ in range(MAX_ATOMS)), (Unknown(0),)) for _ in range(2)]
    first, second = (values[-1] for values in crowded)
    first.store("jobs", NONE)
    assert isinstance(second, Overflow) and not second.stored("jobs")


@pytest.mark.parametrize("size", [3, 4, 40])
def test_a_hang_in_a_shared_module_is_found_through_any_one_script(tmp_path: Path, size: int) -> None:
    script = HEAD + "from lib import work\nthreading.Thread(target=work, args=(jobs,), daemon=True).start()\n"
    files = {f"s{n:02}.py": script + "jobs.put(1)\n" + "jobs.join()\n" * (n == size - 1) for n in range(size)}
    write(tmp_path, files | {"lib.py": "def work(jobs):\n    while True:\n        print(jobs.get())\n"})
    assert errors(lint_folder(tmp_path)) == ["QL202"]


@pytest.mark.parametrize("update", ["n+=1", "n += 1", "n  +=  1", "n = n+1", "n += \\\n            1"])
def test_an_update_is_the_same_however_it_is_spaced(tmp_path: Path, update: str) -> None:
    text = (
        f"import threading\nn = 0\ndef count():\n    global n\n    for _ in range(9):\n        {update}\n"
        f"def work():\n    count()\n{START}for worker in pool:\n    worker.join()\nprint(n)\n"
    )
    assert [finding.code for finding in lint_text(tmp_path, text, notes=True)] == ["QL601"]


def test_a_spent_budget_is_named_in_the_summary(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    write(tmp_path, {"main.py": HEAD + "def f():\n    g()\ndef g():\n    jobs.put(1)\nf()\n"})
    path = str(tmp_path / "main.py")
    assert budget_lines([lint(Session(), path, Settings())]) == []
    monkeypatch.setattr(budgets, "MAX_DEPTH", 1)
    [line] = budget_lines([lint(Session(), path, Settings())])
    assert "main.py:4" in line and "budget" in line


@pytest.mark.parametrize(
    ("text", "is_analysed"),
    [
        ("import threading\nlock = threading.Lock()\n", True),
        ("from concurrent.futures import Future\nanswer = Future()\n", True),
        ("import asyncio\nasync def f(job):\n    await asyncio.create_task(job)\n", True),
        ("import os\nprint(os.sep)\n", False),
    ],
    ids=["lock", "future", "task", "plain"],
)
def test_a_file_with_no_queue_may_still_be_analysed(tmp_path: Path, text: str, is_analysed: bool) -> None:
    write(tmp_path, {"main.py": text})
    assert lint(Session(), str(tmp_path / "main.py"), Settings()).analysed == is_analysed


def test_workers_that_start_each_other_are_not_told_apart_by_their_order(tmp_path: Path) -> None:
    starts = "    if jobs.full():\n        threading.Timer(1, poll).start()\n" * 4
    model = model_of(tmp_path, f"{HEAD}def poll():\n{starts}poll()\n")
    assert sum(actor.kind == "thread" for actor in model.actors) == 2 * 4


def test_repeats_run_out_before_the_limit_on_events(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(budgets, "MAX_REPEATS", 500)
    monkeypatch.setattr(flow, "MAX_EVENTS", 2000)
    model = model_of(tmp_path, "def fill():\n" + "    q.put(1)\n" * 100 + "fill()\n" * 100)
    assert model.spent_budgets


def test_a_worker_that_was_merged_into_another_stands_for_no_later_one(tmp_path: Path) -> None:
    model = model_of(
        tmp_path,
        """
        class Heart:
            def start(self):
                self.thread = threading.Thread(target=beat, args=(self,))
                self.thread.start()

        def beat(heart):
            q.put(1)
            heart.start()
            spare = Heart()
            spare.start()
            spare.thread.join()

        Heart().start()
        """,
    )
    joined = {worker for op in model.ops if op.method == "join" for worker in actors_behind(op.targets)}
    assert joined and joined <= set(model.actors)

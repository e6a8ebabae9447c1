"""Where the model loses track of a queue, and what `grade` makes of that."""

from pathlib import Path

import pytest
from modelling import model_of, queue

from qlint.grade import Setting, grade, is_safe_to_fix
from qlint.interpret import budgets
from qlint.model.doubts import Doubt, nobody, nobody_else
from qlint.model.gaps import Cause, Gap

BOTH_ENDS = "q.put(1)\nq.get()\n"
GAPS = {
    "none": (BOTH_ENDS, set()),
    "printed": (BOTH_ENDS + "print(q)", set()),
    "handed on": (BOTH_ENDS + "unread(q)", {Cause.ESCAPED}),
    "handed on in a list": (BOTH_ENDS + "unread([q])", {Cause.ESCAPED}),
    "one end only": ("q.put(1)", {Cause.PUBLIC}),
    "a stray task_done": (BOTH_ENDS + "unread().task_done()", {Cause.UNRESOLVED}),
    "a computed name": (BOTH_ENDS + "getattr(q, unread())()", {Cause.DYNAMIC}),
    "recursion": ("def f():\n q.put(1)\n if unread():\n  f()\nf()\nq.get()", {Cause.RECURSION}),
}


@pytest.mark.parametrize("name", GAPS)
def test_what_leaves_a_gap(tmp_path: Path, name: str) -> None:
    text, expected = GAPS[name]
    causes = {gap.cause for gap in queue(model_of(tmp_path, text)).gaps}
    assert causes >= expected if expected else not causes


def test_a_parameter_was_made_elsewhere(tmp_path: Path) -> None:
    model = model_of(tmp_path, "def work(jobs):\n jobs.get()\n jobs.task_done()")
    assert [gap.cause for gap in queue(model, "jobs").gaps] == [Cause.MADE_ELSEWHERE]


def test_a_spent_budget_leaves_a_gap(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(budgets, "MAX_DEPTH", 1)
    model = model_of(tmp_path, BOTH_ENDS + "def f(x):\n g(x)\ndef g(x):\n x.task_done()\nf(q)")
    assert Cause.BUDGET in {gap.cause for gap in queue(model).gaps}
    assert [event.text for event in model.spent_budgets] == ["g(x)"]


def test_a_gap_hides_only_its_own_method(tmp_path: Path) -> None:
    jobs = queue(model_of(tmp_path, GAPS["a stray task_done"][0]))
    assert jobs.gaps_hiding("task_done")
    assert not jobs.gaps_hiding("get", "put")


def test_doubts_lower_the_level() -> None:
    assert grade([], []) == "error"
    assert grade([Doubt.HARM], []) == grade([Doubt.HARM, Doubt.TIMING], []) == "note"


@pytest.fixture
def jobs(tmp_path: Path):
    return queue(model_of(tmp_path, BOTH_ENDS))


def test_an_absence_holds_without_a_gap(jobs) -> None:
    assert grade([], [nobody(jobs, "join"), nobody_else(jobs, "get")]) == "error"


@pytest.mark.parametrize("cause", Cause)
def test_any_gap_undoes_a_claim_that_nobody_does_a_job(jobs, cause: Cause) -> None:
    jobs.gaps = (Gap(cause),)
    assert grade([], [nobody(jobs, "get")]) is None
    jobs.gaps = (Gap(cause, method="put"),)
    assert grade([], [nobody(jobs, "get")]) == "error"


@pytest.mark.parametrize("cause", [c for c in Cause if c is not Cause.PUBLIC])
def test_a_gap_weakens_a_claim_that_nobody_else_does_a_job(jobs, cause: Cause) -> None:
    jobs.gaps = (Gap(cause),)
    level = grade([], [nobody_else(jobs, "get")])
    assert level is None if cause in (Cause.DYNAMIC, Cause.BUDGET) else level in ("warning", "note")


def test_a_public_name_does_not_suggest_a_second_consumer(jobs) -> None:
    jobs.gaps = (Gap(Cause.PUBLIC),)
    assert grade([], [nobody_else(jobs, "get")]) == "error"


def test_a_stray_task_done_may_well_be_the_missing_one(jobs) -> None:
    jobs.gaps = (Gap(Cause.UNRESOLVED, method="task_done"),)
    assert grade([], [nobody_else(jobs, "task_done")]) is None


def test_a_call_that_may_be_the_missing_one_makes_a_note_in_a_package(jobs) -> None:
    jobs.gaps = (Gap(Cause.UNRESOLVED, method="get"),)
    claims = [nobody_else(jobs, "get")]
    assert (grade([], claims, Setting.PACKAGE), grade([], claims, Setting.SCRIPT)) == ("note", "warning")


def test_a_fix_is_safe_only_as_read_and_with_no_gap() -> None:
    assert is_safe_to_fix(True, [])
    assert not is_safe_to_fix(False, [])
    assert [cause for cause in Cause if is_safe_to_fix(True, [Gap(cause)])] == []

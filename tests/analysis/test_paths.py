"""The walker over the graph of events."""

from pathlib import Path

import pytest
from modelling import model_of, op

from qlint.library import ANY_ERROR, lineage
from qlint.model.events import Danger, Op, Risk
from qlint.model.graph import dominators, guards
from qlint.model.handlers import catches, is_caught
from qlint.model.paths import Failure, follow, reaches, repeats_in

REACHING = {
    "in a row": ("q.put(1)\nq.put(2)", True),
    "backwards": ("q.put(2)\nq.put(1)", False),
    "round a loop": ("while unread():\n q.put(2)\n q.put(1)", True),
    "out of a loop": ("while unread():\n q.put(2)\n q.put(1)\n break", False),
    "the other branch": ("if unread():\n q.put(1)\nelse:\n q.put(2)", False),
    "the same test": ("x = unread()\nif x:\n q.put(1)\nif x:\n q.put(2)", True),
    "the opposite test": ("x = unread()\nif x:\n q.put(1)\nif not x:\n q.put(2)", False),
    "a new value": ("x = unread()\nif x:\n q.put(1)\nx = unread()\nif not x:\n q.put(2)", True),
    "a flag": ("done = False\nif unread():\n q.put(1)\n done = True\nif not done:\n q.put(2)", False),
    "into a finally": ("def f():\n try:\n  q.put(1)\n  return\n finally:\n  q.put(2)\nf()", True),
    "past a finally": (
        "def f():\n try:\n  if unread():\n   q.put(1)\n   return\n finally:\n  unread()\n q.put(2)\nf()",
        False,
    ),
    "another way through a finally": (
        "def f():\n try:\n  if unread():\n   return\n  q.put(1)\n finally:\n  unread()\n raise KeyError\n"
        "f()\nq.put(2)",
        False,
    ),
    "a raise": ("try:\n q.put(1)\n raise KeyError\nexcept LookupError:\n q.put(2)", True),
    "another handler": ("try:\n q.put(1)\n raise KeyError\nexcept OSError:\n q.put(2)", False),
    "a queue's own error": ("try:\n q.put(1)\n q.get_nowait()\nexcept queue.Empty:\n q.put(2)", True),
    "a get that waits": ("try:\n q.put(1)\n q.get()\nexcept queue.Empty:\n q.put(2)", False),
}


@pytest.mark.parametrize("name", REACHING)
def test_whether_one_event_reaches_another(tmp_path: Path, name: str) -> None:
    text, expected = REACHING[name]
    model = model_of(tmp_path, text)
    assert reaches(op(model, "q.put(1)"), op(model, "q.put(2)")) == expected


def test_each_path_stops_at_its_first_match_or_at_the_end(tmp_path: Path) -> None:
    model = model_of(tmp_path, "q.get()\nif unread():\n q.put(1)\n q.put(2)")
    start = op(model, "q.get()")
    stops = {step.event for step in follow(start, lambda event: isinstance(event, Op))}
    assert stops == {op(model, "q.put(1)"), start.actor.exit}


def test_a_call_fails_only_where_the_question_supposes_it(tmp_path: Path) -> None:
    start = op(model_of(tmp_path, "q.get()\nunread()\nq.task_done()"), "q.get()")

    def throws(event):
        return [Failure(event, ANY_ERROR, Danger.CALL)] if isinstance(event, Risk) else []

    assert not any(step.is_death for step in follow(start, lambda _: False))
    deaths = [step for step in follow(start, lambda _: False, throws=throws) if step.is_death]
    assert [step.failure.event.text for step in deaths] == ["unread()"]


def test_an_error_goes_on_after_a_finally(tmp_path: Path) -> None:
    model = model_of(tmp_path, "try:\n q.get()\nfinally:\n q.put(1)\nq.put(2)")
    [cleanup] = follow(op(model, "q.get()"), lambda event: isinstance(event, Op), raising=ANY_ERROR)
    assert cleanup.event is op(model, "q.put(1)")
    assert [step.is_death for step in follow(cleanup, lambda event: isinstance(event, Op))] == [True]


def test_many_flags_do_not_multiply_the_paths(tmp_path: Path) -> None:
    tests = "".join(f"if x{n}:\n unread()\n" for n in range(30))
    flags = "".join(f"x{n} = unread()\n" for n in range(30))
    model, asked = model_of(tmp_path, f"{flags}q.get()\n{tests}{tests}q.put(1)"), []
    start, end = op(model, "q.get()"), op(model, "q.put(1)")
    assert {step.event for step in follow(start, lambda event: asked.append(event) or event is end)} == {end}
    assert len(asked) < 100 * len(start.actor.events)


def test_dominators_and_guards(tmp_path: Path) -> None:
    model = model_of(tmp_path, "q.put(1)\nif unread():\n q.put(2)\nif unread():\n q.put(3)")
    last = op(model, "q.put(3)")
    assert [event.text for event in dominators(last) if isinstance(event, Op)] == ["q.put(1)"]
    assert [guard.holds for guard in guards(last)] == [True]


@pytest.mark.parametrize(("ending", "expected"), [("break", False), ("continue", True)])
def test_a_loop_that_retries_does_not_repeat(tmp_path: Path, ending: str, expected: bool) -> None:
    put = op(model_of(tmp_path, f"while True:\n if unread():\n  q.put(1)\n  {ending}"), "q.put(1)")
    assert repeats_in(put, put.loops[0]) == expected


def test_handlers_catch_by_lineage(tmp_path: Path) -> None:
    get = op(model_of(tmp_path, "try:\n q.get()\nexcept LookupError:\n pass"), "q.get()")
    assert is_caught(get, lineage("KeyError"))
    assert not is_caught(get, lineage("OSError"))
    assert not catches(("Exception",), lineage("SystemExit"))
    assert catches(("six.moves.queue.Empty",), ("queue.Empty", "Exception"))

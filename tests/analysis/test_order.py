"""Which events happen before which, and which locks they happen under."""

from pathlib import Path

import pytest
from modelling import model_of, op, queue

from qlint.model.order import overlap, precedes, runs_before, share_a_lock

WORKER = "def work():\n q.put(1)\nt = threading.Thread(target=work)\n"
ORDERS = {  # of `q.put(1)` and `q.put(2)`
    "in a row": ("q.put(1)\nq.put(2)", "before"),
    "a start": (WORKER + "q.put(2)\nt.start()", "after"),
    "no join": (WORKER + "t.start()\nq.put(2)", "either"),
    "a join": (WORKER + "t.start()\nt.join()\nq.put(2)", "before"),
    "a late join": (WORKER + "t.start()\nq.put(2)\nt.join()", "either"),
    "a join of its joiner": (
        WORKER + "def f():\n t.start()\n t.join()\nu = threading.Thread(target=f)\n"
        "u.start()\nu.join()\nq.put(2)",
        "before",
    ),
    "an event": (
        "e = threading.Event()\n" + WORKER.replace("(1)", "(1)\n e.set()") + "t.start()\ne.wait()\nq.put(2)",
        "before",
    ),
    "a wait that may give up": (
        "e = threading.Event()\n" + WORKER.replace("(1)", "(1)\n e.set()") + "t.start()\ne.wait(1)\nq.put(2)",
        "either",
    ),
    "task_done": (
        WORKER.replace("(1)", "(1)\n q.get()\n q.task_done()") + "t.start()\nq.join()\nq.put(2)",
        "before",
    ),
    "an executor": (WORKER + "with ThreadPoolExecutor() as pool:\n pool.submit(work)\nq.put(2)", "before"),
    "a return from an executor": (
        WORKER + "def f():\n with ThreadPoolExecutor() as pool:\n  return pool.submit(work)\nf()\nq.put(2)",
        "before",
    ),
    "a break from an executor": (
        WORKER + "while True:\n with ThreadPoolExecutor() as pool:\n  pool.submit(work)\n  break\nq.put(2)",
        "before",
    ),
}
LOCKING = {  # whether `q.put(1)` holds the lock
    "inside": ("with lock:\n q.put(1)", True),
    "after": ("with lock:\n pass\nq.put(1)", False),
    "in a callee": ("def f():\n q.put(1)\nwith lock:\n f()", True),
    "after return": ("def f():\n with lock:\n  return q.qsize()\nf()\nq.put(1)", False),
    "after break": ("while True:\n with lock:\n  break\nq.put(1)", False),
    "after continue": ("for x in unread():\n with lock:\n  continue\nq.put(1)", False),
    "after an error": ("try:\n with lock:\n  raise KeyError\nexcept KeyError:\n q.put(1)", False),
    "in an outer finally": ("def f():\n try:\n  with lock:\n   return\n finally:\n  q.put(1)\nf()", False),
    "in an inner finally": ("def f():\n with lock:\n  try:\n   return\n  finally:\n   q.put(1)\nf()", True),
    "after re-entering": ("lock = threading.RLock()\nwith lock:\n with lock:\n  pass\n q.put(1)", True),
    "acquired": ("lock.acquire()\nq.put(1)", True),
    "released": ("lock.acquire()\nlock.release()\nq.put(1)", False),
    "acquired on one branch": ("if unread():\n lock.acquire()\nq.put(1)", False),
    "an acquire that worked": ("if lock.acquire(timeout=1):\n q.put(1)", True),
    "a failed acquire": ("if not lock.acquire(blocking=False):\n q.put(1)", False),
    "the else of an acquire": ("if lock.acquire(timeout=1):\n lock.release()\nelse:\n q.put(1)", False),
    "a stored failure": ("got = lock.acquire(False)\nif not got:\n q.put(1)", False),
    "released if it worked": ("if lock.acquire(False):\n lock.release()\nq.put(1)", False),
    "retrying": ("while not lock.acquire(timeout=1):\n q.put(1)", False),
    "after retrying": ("while not lock.acquire(timeout=1):\n pass\nq.put(1)", True),
    "released before an error": (
        "lock.acquire()\ntry:\n lock.release()\n unread()\nexcept OSError:\n q.put(1)",
        False,
    ),
    "released by an inner finally": (
        "lock.acquire()\ntry:\n try:\n  unread()\n finally:\n  lock.release()\nexcept OSError:\n q.put(1)",
        False,
    ),
    "an exit stack": (
        "def f():\n with contextlib.ExitStack() as s:\n  s.enter_context(lock)\n  return q.qsize()\n"
        "f()\nq.put(1)",
        False,
    ),
    "a generator's block": (
        "@contextlib.contextmanager\ndef held():\n with lock:\n  yield\n"
        "def f():\n with held():\n  return q.qsize()\nf()\nq.put(1)",
        False,
    ),
    "a thread started under it": (WORKER + "with lock:\n t.start()", False),
}


@pytest.mark.parametrize("name", ORDERS)
def test_happens_before(tmp_path: Path, name: str) -> None:
    text, expected = ORDERS[name]
    model = model_of(tmp_path, text)
    one, two = op(model, "q.put(1)"), op(model, "q.put(2)")
    assert (precedes(one, two), precedes(two, one)) == (expected == "before", expected == "after")
    assert overlap(one, two, queue(model).atom) == (expected == "either")


def test_running_before_relies_on_no_wait(tmp_path: Path) -> None:
    model = model_of(tmp_path, WORKER + "q.put(0)\nt.start()\nt.join()\nq.put(2)")
    assert runs_before(op(model, "q.put(0)"), op(model, "q.put(1)"))
    assert not runs_before(op(model, "q.put(1)"), op(model, "q.put(2)"))


@pytest.mark.parametrize("workers", [1, 2])
def test_an_event_overlaps_itself_only_in_several_workers(tmp_path: Path, workers: int) -> None:
    model = model_of(tmp_path, WORKER + f"for _ in range({workers}):\n threading.Thread(target=work).start()")
    put = op(model, "q.put(1)")
    assert overlap(put, put, queue(model).atom) == (workers > 1)


@pytest.mark.parametrize("name", LOCKING)
def test_whether_a_lock_is_held(tmp_path: Path, name: str) -> None:
    text, expected = LOCKING[name]
    assert bool(op(model_of(tmp_path, text), "q.put(1)").locks) == expected


@pytest.mark.parametrize(("given", "expected"), [("lock", True), ("", False)])
def test_a_condition_takes_the_lock_that_it_was_given(tmp_path: Path, given: str, expected: bool) -> None:
    model = model_of(tmp_path, f"c = threading.Condition({given})\nwith lock:\n q.put(1)\nwith c:\n q.put(2)")
    assert share_a_lock(op(model, "q.put(1)"), op(model, "q.put(2)")) == expected

"""Counts of workers and items, as numbers and as formulas."""

from pathlib import Path

import pytest
from modelling import model_of, queue

from qlint.model.counts import ONE, ZERO, Count, product, total

N, M = Count.named("n", "n", "setting"), Count.named("m", "len(m)", "length")
MANY = Count.named("many", "many", "open")
START = "threading.Thread(target=work).start()"


def test_arithmetic() -> None:
    assert (N + ONE) - N == ONE
    assert (N + ONE) * M == M * N + M
    assert (total([]), product([])) == (ZERO, ONE)
    assert ((N - N).number, N.number) == (0, None)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (ONE, ZERO, True),
        (N, N, False),
        (N, N - ONE, True),
        (N, Count.of(99), True),
        (ONE, N, False),
        (N, M, None),
    ],
)
def test_which_is_greater(first: Count, second: Count, expected: bool | None) -> None:
    assert first.exceeds(second) is expected


def test_wording() -> None:
    counts = (ONE, Count.of(3), N - ONE, M + M, MANY + ONE)
    expected = ["1 worker", "3 workers", "`n - 1` workers", "`2 * len(m)` workers", "many workers"]
    assert [f"{count:worker}" for count in counts] == expected


def test_a_formula_that_grows_too_large_is_unknown() -> None:
    assert product(Count.named(n, "n", "setting") + ONE for n in range(40)).is_unknown


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("q.put(1)\nq.put(2)", "2"),
        ("for _ in range(2, 5):\n for _ in 'ab':\n  q.put(1)", "6"),
        ("n = unread()\nfor _ in range(n - 1):\n q.put(1)", "`n - 1`"),
        ("hosts = unread()\nfor _ in [h for h in hosts]:\n q.put(1)", "`len(hosts)`"),
        ("xs = []\nfor _ in range(3):\n xs.append(0)\nfor _ in xs:\n q.put(1)", "3"),
        ("while unread():\n q.put(1)", "many"),
        ("while True:\n if unread():\n  q.put(1)\n  break", "1"),
        ("def send():\n q.put(1)\n" + "send()\n" * 7, "7"),
    ],
)
def test_how_often_items_are_put(tmp_path: Path, text: str, expected: str) -> None:
    jobs = queue(model_of(tmp_path, text))
    assert str(jobs.times(jobs.puts)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"for _ in range(4):\n {START}", 4),
        (f"def spawn():\n {START}\nspawn(); spawn(); spawn()", 3),
        ("from threading import Thread as T\nT(target=work).start()", 1),
        ("for _ in range(4):\n t = threading.Thread(target=work)\n t.start()\n t.join()", 1),
        ("pool = ThreadPoolExecutor(1)\nfor _ in range(4):\n pool.submit(work)", 1),
    ],
)
def test_how_many_workers_run_at_once(tmp_path: Path, text: str, expected: int) -> None:
    jobs = queue(model_of(tmp_path, f"def work():\n q.get()\nq.put(1)\n{text}"))
    assert jobs.count(jobs.consumers).number == expected

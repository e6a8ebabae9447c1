"""Notes fail nothing, the summary lists them, and `--strict` bans the headline patterns."""

import pytest

DRAIN = "def drain(jobs):\n    while not jobs.empty():\n        print(jobs.get())\n"
SOLE_CONSUMER = """\
import queue

jobs = queue.Queue(3)
jobs.put(1)
while not jobs.empty():
    print(jobs.get())
"""
UNUSED = "x = 1  # qlint: ignore[QL101]\n"


@pytest.fixture
def package(write):
    """Writes modules in which `DRAIN` is a QL101 note."""

    def package(count=1, text=DRAIN):
        write("app/__init__.py")
        for number in range(count):
            write(f"app/drain{number}.py", text)

    return package


def test_a_note_is_only_in_the_summary(run_qlint, package):
    package()
    result = run_qlint()
    note, strict, total = result.stderr.splitlines()
    assert note.startswith("app/drain0.py:2: QL101 note: ")
    assert strict == "--strict would add 1 warning"
    assert total.startswith("No findings. ")
    assert (result.returncode, result.stdout) == (0, "")


@pytest.mark.parametrize(
    ("count", "rest"),
    [
        (4, []),
        (5, ["and 1 more note; --min-level note shows them all"]),
        (7, ["and 3 more notes; --min-level note shows them all"]),
    ],
)
def test_the_summary_lists_five_notes_headlines_first(run_qlint, package, write, count, rest):
    package(count)
    write("a.py", UNUSED)
    lines = run_qlint().stderr.splitlines()
    notes = [*(f"app/drain{number}.py:2: QL101" for number in range(count)), "a.py:1: QL001"]
    assert [line.partition(" note: ")[0] for line in lines[:5]] == notes[:5]
    assert lines[5:-1] == [*rest, f"--strict would add {count} warnings"]


@pytest.mark.parametrize(("flags", "status"), [([], 0), (["--fail-on", "note"], 1)])
def test_a_reported_note_leaves_the_summary_and_fails_only_on_request(run_qlint, package, flags, status):
    package()
    result = run_qlint("--min-level", "note", *flags)
    assert result.stdout.startswith("app/drain0.py:2:15: QL101 note: ")
    assert "QL101" not in result.stderr
    assert result.returncode == status


@pytest.mark.parametrize(("flags", "configuration"), [(["--strict"], ""), ([], "strict = true")])
def test_strict_makes_warnings_of_the_headline_patterns_alone(
    run_qlint, package, write, flags, configuration
):
    package()
    write("a.py", UNUSED)
    write("pyproject.toml", f"[tool.qlint]\n{configuration}\n")
    result = run_qlint("--format", "concise", *flags)
    [warning], [note, total] = result.stdout.splitlines(), result.stderr.splitlines()
    assert warning.startswith("app/drain0.py:2:15: QL101 warning: ")
    assert note.startswith("a.py:1: QL001 note: ")
    assert (result.returncode, total.partition(".")[0]) == (1, "1 warning")


def test_only_strict_reports_a_safe_pattern_and_it_says_why_it_is_safe(run_qlint, findings, write):
    write("sole.py", SOLE_CONSUMER)
    assert run_qlint("--min-level", "note").stderr.splitlines() == [
        "--strict would add 1 warning",
        "No findings. 1 file read, 1 analysed.",
    ]
    [finding] = findings("--strict")
    assert (finding["code"], finding["level"], finding["fix"]) == ("QL101", "warning", None)
    assert finding["message"].endswith("(harmless today: nothing else takes from it in between)")


def test_strict_reaches_test_code(findings, write):
    write("tests/drain.py", DRAIN)
    assert findings() == []
    [finding] = findings("--strict")
    assert finding["level"] == "warning"
    assert finding["message"].endswith("(harmless today: it is test code)")


def test_strict_leaves_an_error_as_it_is(findings, write, pool):
    write("pool.py", pool)
    assert findings("--strict") == findings() != []


@pytest.mark.parametrize("text", [DRAIN, SOLE_CONSUMER], ids=["note", "safe pattern"])
@pytest.mark.parametrize("flags", [[], ["--strict"], ["--min-level", "note", "--fail-on", "note"]], ids=str)
def test_a_comment_that_hides_a_note_is_used(run_qlint, package, text, flags):
    package(text=text.replace("empty():", "empty():  # qlint: ignore[QL101]"))
    result = run_qlint(*flags)
    [total] = result.stderr.splitlines()
    assert total.startswith("No findings. ")
    assert (result.returncode, result.stdout) == (0, "")

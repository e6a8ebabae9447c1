"""The steps that lead to a hang, in each format that has room for them."""

import json

import pytest

READER = """\
import queue
import threading


def work(paths):
    while True:
        path = paths.get()
        print(open(path).read())
        paths.task_done()


pending = queue.Queue(4)
threading.Thread(target=work, args=(pending,), daemon=True).start()
pending.put(input())
pending.join()
"""
STEPS = [
    (7, 16, "the worker takes an item"),
    (8, 15, "`open()` raises, and the worker ends without calling `task_done()`"),
    (15, 1, "the main thread waits in `join()` for ever"),
]


@pytest.fixture(autouse=True)
def _reader(write):
    write("reader.py", READER)


def test_full_numbers_the_steps_and_names_no_place_twice(run_qlint):
    rows = [row for row in run_qlint().stdout.splitlines() if row.startswith("  reader.py")]
    assert rows == [
        f"  reader.py:{line}:{column}: {number}. {message}"
        for number, (line, column, message) in enumerate(STEPS, 1)
    ]


def test_json_has_the_steps_with_or_without_the_cache(findings):
    expected = [
        {"path": "reader.py", "line": line, "column": column, "message": message}
        for line, column, message in STEPS
    ]
    for flags in (["--no-cache"], [], []):
        assert [finding["trace"] for finding in findings(*flags)] == [expected]


def test_sarif_has_a_code_flow_only_where_there_are_steps(run_qlint, write):
    write("unused.py", "x = 1  # qlint: ignore[QL101]\n")
    [run] = json.loads(run_qlint("--format", "sarif", "--min-level", "note").stdout)["runs"]
    hang, comment = run["results"]
    [flow] = hang["codeFlows"]
    [thread] = flow["threadFlows"]
    steps = []
    for step in thread["locations"]:
        place, message = step["location"]["physicalLocation"], step["location"]["message"]
        assert place["artifactLocation"] == {"uri": "reader.py"}
        steps.append((place["region"]["startLine"], place["region"]["startColumn"], message["text"]))
    assert steps == STEPS
    assert "codeFlows" not in comment

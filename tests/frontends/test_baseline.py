"""Recording findings, and failing only on new ones."""

import json
from pathlib import Path

import pytest

from qlint.catalogue import fixtures_folder

# Never rewrite this sample: it stands for the files that users have committed.
VERSION_1 = Path(__file__).with_name("samples") / "baseline-version-1.json"
BASELINE = ("--baseline", "accepted.json")
NOTES = ("--min-level", "note")
UNUSED = "# qlint: ignore[QL301]"


@pytest.fixture
def record(run_qlint, tmp_path):
    def record(*arguments):
        result = run_qlint("--write-baseline", "accepted.json", *arguments)
        assert (result.returncode, result.stdout) == (0, ""), result.stderr
        return json.loads((tmp_path / "accepted.json").read_text())["findings"]

    return record


@pytest.fixture
def sample_project(write, pool, inbox):
    write("pool.py", pool)
    write("app/café.py", inbox)
    write("notes.py", f"class Notes:\n    def add(self):\n        a()  {UNUSED}\n        b()  {UNUSED}\n")


@pytest.mark.usefixtures("sample_project")
def test_version_1_is_read(run_qlint, write):
    write("accepted.json", VERSION_1.read_bytes())
    result = run_qlint(*NOTES, *BASELINE)
    assert (result.returncode, result.stdout) == (0, "")
    assert result.stderr == (
        "No new findings; 4 in the baseline. 3 files read, 2 analysed, 1 with no concurrency code.\n"
    )


@pytest.mark.usefixtures("sample_project")
def test_entries_for_what_is_now_a_note_are_not_stale(run_qlint, write):
    write("accepted.json", VERSION_1.read_bytes())
    result = run_qlint(*BASELINE)
    assert (result.returncode, result.stdout, "stale" in result.stderr) == (0, "", False)


@pytest.mark.usefixtures("sample_project")
def test_version_1_is_written(record, tmp_path):
    record(*NOTES)
    assert (tmp_path / "accepted.json").read_text() == VERSION_1.read_text()


def test_only_new_findings_fail_from_any_folder(record, run_qlint, flagged, write, pool, tmp_path):
    write("pyproject.toml", "[tool.qlint]\nbaseline = 'accepted.json'\n")
    write("app/old.py", pool)
    assert record() == record() != []
    assert run_qlint().returncode == 0
    write("app/new.py", pool)
    assert flagged(cwd=tmp_path / "app") == ["new.py"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("import queue", '"""Moved down."""\n\n\nimport queue'),
        ("jobs.put(None)", "jobs . put(  # stop\n        (None),\n    )"),
        ("start()\n    jobs.put", "start()\n    print('#'); jobs \\\n        .put"),
        ("    ", "\t"),
        ("\n", "\r\n"),
        ("main", "renamed"),
        ("range(4)", "range(5)"),
    ],
)
def test_an_entry_survives(record, run_qlint, write, pool, before, after):
    write("pool.py", pool)
    record()
    write("pool.py", pool.replace(before, after))
    assert run_qlint(*BASELINE).stderr == "No new findings; 1 in the baseline. 1 file read, 1 analysed.\n"


def test_an_entry_survives_other_quotes_and_a_split_line(record, findings, write, inbox):
    write("inbox.py", inbox.replace("jobs = ", "if 1: jobs = named[u'a'] = "))
    assert [entry["statement"] for entry in record()] == ["jobs = named[u'a'] = queue.Queue()"]
    write("inbox.py", inbox.replace("jobs = ", 'if 1:\n    jobs = named["a"] = '))
    assert findings(*BASELINE) == []


def test_another_statement_is_new(record, run_qlint, write, inbox):
    write("inbox.py", inbox)
    record()
    write("inbox.py", inbox.replace("jobs", "replies"))
    result = run_qlint(*BASELINE)
    assert (result.returncode, "1 stale baseline entry" in result.stderr) == (1, True)


def test_duplicates_are_counted_and_the_new_one_is_told_by_its_scope(record, findings, write):
    old = f"def old():\n    a()  {UNUSED}\n    a()  {UNUSED}\n"
    write("a.py", old)
    assert [entry["count"] for entry in record(*NOTES)] == [2]
    write("a.py", f"def new():\n    a()  {UNUSED}\n{old}")
    assert [finding["line"] for finding in findings(*NOTES, *BASELINE)] == [2]


def test_stale_entries_are_named_and_do_not_fail(record, run_qlint, write, pool, tmp_path):
    for name in ("deleted.py", "emptied.py", "kept.py"):
        write(name, pool)
    record()
    recorded = (tmp_path / "accepted.json").read_bytes()
    (tmp_path / "deleted.py").unlink()
    write("emptied.py")
    result = run_qlint(*BASELINE)
    assert result.stderr.startswith("qlint: 2 stale baseline entries")
    assert result.stderr.splitlines()[1:3] == [
        "  deleted.py: QL301 jobs.put(None)",
        "  emptied.py: QL301 jobs.put(None)",
    ]
    assert (result.returncode, (tmp_path / "accepted.json").read_bytes()) == (0, recorded)
    assert [entry["path"] for entry in record()] == ["kept.py"]


@pytest.mark.parametrize("narrowing", [["pool.py"], ["--select", "QL301"]])
def test_what_a_run_leaves_unchecked_is_not_stale_or_dropped(
    record, run_qlint, write, pool, inbox, narrowing
):
    write("pool.py", pool)
    write("inbox.py", inbox)
    everything = record()
    assert "stale" not in run_qlint(*BASELINE, *narrowing).stderr
    assert "stale" not in run_qlint(*BASELINE, "--min-level", "error").stderr
    assert record(*narrowing) == everything


def test_a_file_that_cannot_be_analysed_keeps_its_entries(record, run_qlint, write, pool, tmp_path):
    write("pool.py", pool)
    entries = record()
    write("pool.py", pool + "(")
    assert run_qlint("--write-baseline", "accepted.json").returncode == 2
    assert json.loads((tmp_path / "accepted.json").read_text())["findings"] == entries


def test_a_notebook_entry_survives_a_new_cell(record, findings, write, notebook, pool):
    write("a.ipynb", notebook("x = 1", pool))
    assert [entry["statement"] for entry in record()] == ["jobs.put(None)"]
    write("a.ipynb", notebook("x = 1", "y = 2", pool))
    assert findings(*BASELINE) == []


@pytest.mark.parametrize("flag", ["--baseline", "--write-baseline"])
@pytest.mark.parametrize(
    ("content", "hint"),
    [
        (b"<<<<<<< HEAD\n{}", "damaged"),
        (b"\xff\x00\xfe", "damaged"),
        (b"[]", "no version"),
        (b'{"version": 1}', "no list"),
        (b'{"version": 1, "findings": [{"path": "a.py"}]}', "entry 1"),
        (b'{"version": 2, "findings": {}}', "version 2 is newer"),
    ],
)
def test_an_unusable_file_is_one_line_and_is_left_alone(run_qlint, write, pool, flag, content, hint):
    write("pool.py", pool)
    baseline = write("accepted.json", content)
    result = run_qlint(flag, "accepted.json")
    [line] = result.stderr.splitlines()
    assert line.startswith("qlint: accepted.json: ")
    assert hint in line
    assert (result.returncode, baseline.read_bytes()) == (2, content)


def test_a_missing_file_says_how_to_make_one(run_qlint):
    result = run_qlint(*BASELINE)
    assert (result.returncode, "--write-baseline" in result.stderr) == (2, True)


def test_findings_stay_on_the_statements_where_an_earlier_release_put_them(run_qlint, write):
    # Written by 25eea21 over one fixture of each rule. If a fixture is renamed or edited, drop its entry.
    accepted = VERSION_1.with_name("baseline-of-fixtures.json").read_text()
    write("accepted.json", accepted)
    entries = json.loads(accepted)["findings"]
    for entry in entries:
        write(entry["path"], (fixtures_folder() / entry["path"]).read_bytes())
    result = run_qlint("--min-level", "note", *BASELINE)
    assert "stale" not in result.stderr
    assert f"{sum(entry['count'] for entry in entries)} in the baseline" in result.stderr


def test_an_entry_that_is_no_path(run_qlint, write):
    entry = {"path": "a\0/b.py", "code": "QL301", "scope": "", "statement": "", "count": 1}
    write("accepted.json", json.dumps({"version": 1, "findings": [entry]}))
    assert "damaged baseline" in run_qlint("--baseline", "accepted.json").stderr

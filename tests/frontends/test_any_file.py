"""Files as people and their tools save them."""

import os
import sys

import pytest

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs links, pipes and permissions")

SPELLINGS = {
    "BOM": (lambda text: text.encode("utf-8-sig"), 18, 5),
    "CRLF": (lambda text: text.replace("\n", "\r\n"), 18, 5),
    "CR": (lambda text: text.replace("\n", "\r"), 18, 5),
    "no last line end": (str.rstrip, 18, 5),
    "tabs": (lambda text: text.replace("    ", "\t"), 18, 2),
    "form feeds": (lambda text: text.replace("\n\n\n", "\n\f\n\n\f"), 18, 5),
    "separators in a comment": (lambda text: f"# \x0b\x1c\x85\u2028\n{text}", 19, 5),
    "declared encoding": (lambda text: f"# coding: cp1251\n# очередь\n{text}".encode("cp1251"), 20, 5),
    "names": (lambda text: text.replace("jobs.put", "'😀é'; jobs.put").replace("jobs", "работа"), 18, 11),
    "type parameters": (lambda text: "type A = int\n" + text.replace("def work", "def work[T]"), 19, 5),
    "nested quotes": (lambda text: text.replace("print(job)", 'print(f"{job["id"]}")'), 18, 5),
    "template string": (lambda text: text.replace("print(job)", 'print(t"{job}")'), 18, 5),
}


@pytest.mark.parametrize(("respell", "line", "column"), SPELLINGS.values(), ids=SPELLINGS)
def test_the_same_finding_at_the_right_place(findings, write, pool, respell, line, column):
    write("a folder/pöol 1.py", respell(pool))
    write("hidden.py", respell(pool.replace("put(None)", "put(None)  # qlint: ignore[QL301]")))
    found = [(finding["path"], finding["code"], finding["line"], finding["column"]) for finding in findings()]
    assert found == [("a folder/pöol 1.py", "QL301", line, column)]


DAMAGE = {
    "NUL": lambda text: text + "\0",
    "UTF-16": lambda text: text.encode("utf-16"),
    "undeclared encoding": lambda text: f"{text}# é".encode("latin-1"),
    "unknown encoding": lambda text: f"# coding: klingon\n{text}",
    "not a text encoding": lambda text: f"# coding: hex\n{text}",
    "Python 2": lambda text: text.replace("print(job)", "print job"),
}


def assert_one_clear_line(result, name):
    problem, summary = result.stderr.splitlines()
    assert problem.startswith(f"qlint: {name}")
    assert "internal error" not in problem
    assert summary.startswith("1 error.")
    assert result.returncode == 2


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_one_line(run_qlint, write, pool, damage):
    write("bad.py", damage(pool))
    write("pool.py", pool)
    assert_one_clear_line(run_qlint(), "bad.py")


def test_damage_does_not_matter_without_concurrency_code(findings, write):
    write("bad.py", b"print '\xff\0'  # qlint: ignore[QL301]\n")
    assert findings() == []


@linux_only
@pytest.mark.parametrize("name", ["odd.py", "odd.ipynb"])
@pytest.mark.parametrize(
    "make",
    [os.mkfifo, lambda path: path.symlink_to("nowhere"), lambda path: path.symlink_to(path)],
    ids=["named pipe", "broken link", "link loop"],
)
def test_an_odd_entry_is_passed_over_unless_named(run_qlint, flagged, write, pool, tmp_path, name, make):
    write("pool.py", pool)
    make(tmp_path / name)
    assert flagged() == ["pool.py"]
    assert_one_clear_line(run_qlint(name, "pool.py"), name)


@linux_only
def test_a_file_that_cannot_be_read_is_one_line(run_qlint, write, pool, tmp_path):
    write("pool.py", pool)
    # Permissions do not stop root. Reading the start of this file fails for anyone.
    (tmp_path / "bad.py").symlink_to("/proc/self/mem")
    assert_one_clear_line(run_qlint(), "bad.py")


@linux_only
def test_a_name_that_is_not_utf_8(run_qlint, flagged, write, pool):
    name = os.fsdecode(b"\xff.py")
    write(name, pool)
    write("z.py", pool)
    assert flagged("--exclude", "other") == ["z.py"]
    assert run_qlint(name).stdout.startswith(r"\udcff.py:18:5: QL301")
    assert '"uri": "%FF.py"' in run_qlint("--format", "sarif", name).stdout

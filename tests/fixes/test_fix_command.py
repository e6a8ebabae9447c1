"""`--fix` and `--diff` from the outside: what they print, and what becomes of the files."""

import codecs
import json
import os
import stat

import pytest

from qlint.findings import Edit
from qlint.fixes.applying import DamageError, apply_edits
from qlint.project.rewriting import RefusedError, rewrite

BROKEN = """\
import queue, threading
def start_serve(handle, first):
    inbox = queue.Queue(5)
    threading.Thread(target=serve, args=(inbox, handle), daemon=True).start()
    inbox.put(first)
    inbox.join()
def serve(inbox, handle):
    try:
        greet("olá")
    except OSError :
        pass
    while True:
        message = inbox.get()
        handle(message, "é")
        inbox.task_done()
"""
FIXED = BROKEN.replace("        handle(", "        try:\n            handle(").replace(
    "        inbox.task_done", "        finally:\n            inbox.task_done"
)
FORMS = {
    "plain": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed ends": lambda text: text.replace("\n", "\r\n", 3).encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "latin-1": lambda text: f"# coding: latin-1\n{text}".encode("latin-1"),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
    "form feed": lambda text: f"\f\n{text}".encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "newer syntax": lambda text: f"type Message[T] = list[T]\n{text}".encode(),
    "long elif chain": lambda text: text.replace(
        "    while", "    if a: pass\n" + "    elif b: pass\n" * 1000 + "    while"
    ).encode(),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_all_other_bytes_stay(form, write, run_qlint):
    path = write("a.py", form(BROKEN))
    result = run_qlint("--fix", "--select", "QL201")
    assert (result.returncode, result.stderr.splitlines()[0]) == (0, "Fixed 1 finding in 1 file.")
    assert path.read_bytes() == form(FIXED)


def test_unsafe_fixes_are_applied_only_on_request(write, run_qlint, pool):
    path = write("pool.py", pool)
    result = run_qlint("--fix")
    assert (result.returncode, path.read_text()) == (1, pool)
    assert "fix: unsafe, with --fix --unsafe-fixes" in result.stdout
    assert run_qlint("--fix", "--unsafe-fixes").returncode == 0
    assert "    for _ in workers:\n        jobs.put(None)\n" in path.read_text()


@pytest.mark.parametrize("name", ["full", "concise", "github", "gitlab", "sarif", "json"])
def test_every_format_tells_of_the_fix(name, write, run_qlint):
    write("a.py", BROKEN)
    assert "fix: safe" in run_qlint("--format", name).stdout.replace('"', "")


def test_a_diff_changes_nothing_and_applies(write, run_qlint, run_command):
    path = write("my code/a.py", BROKEN.rstrip())
    result = run_qlint("--fix", "--diff")
    assert (result.returncode, path.read_text("utf-8")) == (1, BROKEN.rstrip())
    assert run_command("git", "apply", "-p0", stdin=result.stdout).returncode == 0
    assert path.read_text("utf-8") == FIXED.rstrip()
    result = run_qlint("--diff")
    assert (result.returncode, result.stdout) == (0, "")


def test_a_diff_is_exact_in_a_file_and_harmless_on_a_terminal(write, run_qlint, tmp_path):
    write("a.py", BROKEN.replace("é", "\x1b[2J##[error]"))
    shown = run_qlint("--diff").stdout
    assert r"\x1b[2J\x23#[error]" in shown and "\x1b" not in shown
    run_qlint("--diff", "--output-file", "a.patch")
    assert b"\x1b[2J##[error]" in (tmp_path / "a.patch").read_bytes()


def test_standard_input_comes_back_on_standard_output(write, run_qlint):
    assert run_qlint("--fix", "-", stdin=BROKEN).stdout == FIXED
    assert run_qlint("--fix", "-", stdin="x = 1\n").stdout == "x = 1\n"
    excluded = ("--force-exclude", "--exclude", "a.py", "--stdin-filename", "a.py")
    assert run_qlint("--fix", *excluded, stdin=BROKEN).stdout == BROKEN


def test_hidden_findings_are_not_fixed(write, run_qlint):
    commented = BROKEN.replace("task_done()", "task_done()  # qlint: ignore[QL201]")
    paths = write("a.py", commented), write("b.py", BROKEN)
    run_qlint("--fix", "--ignore", "QL201")
    run_qlint("--write-baseline", "accepted.json")
    assert "Fixed nothing." in run_qlint("--fix", "--baseline", "accepted.json").stderr
    assert [path.read_text("utf-8") for path in paths] == [commented, BROKEN]


def test_several_findings_in_one_file(write, run_qlint):
    def thrice(text):
        return "\n".join(text.replace("serve", name) for name in "abc")

    path = write("a.py", thrice(BROKEN))
    assert "Fixed 3 findings in 1 file." in run_qlint("--fix").stderr
    assert path.read_text("utf-8") == thrice(FIXED)


def test_what_is_left_is_shown_where_it_now_is(write, run_qlint):
    write("a.py", BROKEN.replace("    threading.Thread", "    for _ in range(4):\n        threading.Thread"))
    assert "an exception still ends the worker" in run_qlint("--diff").stderr
    result = run_qlint("--fix", "--format", "concise")
    [line] = result.stdout.splitlines()
    assert line.startswith("a.py:16:13: QL204 warning: `task_done()` is now in a `finally:`")
    assert "QL204 note" not in result.stderr and "No findings" not in result.stderr


def test_what_is_left_is_shown_where_the_rule_itself_is_quiet(write, findings):
    write("a.py", BROKEN.replace("handle(message", "print(message"))
    assert [(f["code"], f["level"]) for f in findings("--fix")] == [("QL204", "warning")]


def test_what_is_left_can_be_suppressed(write, findings):
    write("a.py", BROKEN.replace('"é")', '"é")  # qlint: ignore[QL204]'))
    assert findings("--fix") == []


def test_a_fix_that_needs_another_file_is_not_offered(write, findings):
    write(
        "jobs.py",
        "import queue\nwaiting = queue.PriorityQueue(9)\ndef add(n):\n    waiting.put((1, {n: n}))\n"
        "def take():\n    return waiting.get()[1]\n",
    )
    write(
        "main.py", "from jobs import add, take, waiting\nadd(1)\nadd(2)\ntake()\nrank, job = waiting.get()\n"
    )
    assert [finding["fix"] for finding in findings("--select", "QL501")] == [None]


def test_notebooks_are_not_fixed(write, findings, notebook):
    path = write("a.ipynb", notebook(BROKEN))
    assert [finding["fix"] for finding in findings("--fix")] == [None]
    assert json.loads(path.read_text()) == json.loads(notebook(BROKEN))


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX links and permissions")
def test_permissions_and_symbolic_links_stay(write, run_qlint, tmp_path):
    path = write("real.py", BROKEN)
    path.chmod(0o751)
    (tmp_path / "link.py").symlink_to("real.py")
    assert "Fixed 1 finding in 1 file." in run_qlint("--fix", "real.py", "link.py").stderr
    assert (path.read_text("utf-8"), stat.S_IMODE(path.stat().st_mode)) == (FIXED, 0o751)
    assert (tmp_path / "link.py").is_symlink()
    assert sorted(os.listdir(tmp_path)) == ["link.py", "real.py"]


@pytest.mark.parametrize(
    ("prepare", "reason"),
    [
        (lambda path: path.chmod(0o444), "read-only"),
        (lambda path: os.link(path, f"{path}.old"), "hard links"),
    ],
)
def test_files_that_are_left_alone(prepare, reason, write, run_qlint):
    path, other = write("a.py", BROKEN), write("b.py", BROKEN)
    prepare(path)
    result = run_qlint("--fix")
    assert (result.returncode, path.read_text("utf-8"), other.read_text("utf-8")) == (2, BROKEN, FIXED)
    assert "a.py: not fixed" in result.stderr and reason in result.stderr


def test_a_file_that_changed_meanwhile_is_left_alone(write, tmp_path):
    path = write("a.py", "edited = 1\n")
    with pytest.raises(RefusedError, match="changed"):
        rewrite(str(path), b"original = 1\n", b"fixed = 1\n")
    assert (path.read_text(), os.listdir(tmp_path)) == ("edited = 1\n", ["a.py"])


@pytest.mark.parametrize("line", ["x = (", "await x", "x = 'ł'"])
def test_a_damaged_result_is_refused(line):
    with pytest.raises(DamageError):
        apply_edits(b"# coding: latin-1\nx = 1\n", [Edit(1, 2, (line,))])


@pytest.mark.parametrize("arguments", [["--unsafe-fixes"], ["--fix", "--graph"], ["--fix", "-", "a.py"]])
def test_flags_that_do_not_go_together(arguments, run_qlint):
    result = run_qlint(*arguments)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)

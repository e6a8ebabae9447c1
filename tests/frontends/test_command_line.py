"""The `qlint` command, run as a user runs it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from qlint import __version__
from qlint.catalogue import all_rules, page

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals, pipes or file names")


def places(result):
    return [(finding["path"], finding["line"], finding["code"]) for finding in json.loads(result.stdout)]


def test_full_report_of_the_working_directory_is_the_default(run_qlint, write, pool):
    write("pool.py", pool)
    write("plain.py", "x = 1\n")
    result = run_qlint()
    lines = result.stdout.splitlines()
    assert lines[0].startswith("pool.py:18:5: QL301 error: ")
    assert lines[1:3] == ["   18 |     jobs.put(None)", "      |     ^^^^^^^^^^^^^^"]
    assert lines[-1] == "  why: qlint --explain QL301"
    assert result.stderr == "1 error. 2 files read, 1 analysed, 1 with no concurrency code.\n"
    assert result.returncode == 1


@pytest.mark.parametrize(("format_name", "output"), [("full", ""), ("concise", ""), ("json", "[]\n")])
def test_clean_run(run_qlint, write, pool, format_name, output):
    write("pool.py", pool.replace("jobs.put(None)", "for _ in workers:\n        jobs.put(None)"))
    result = run_qlint("--no-cache", "--format", format_name)
    assert (result.returncode, result.stdout) == (0, output)
    assert result.stderr == "No findings. 1 file read, 1 analysed.\n"


def test_a_run_that_could_analyse_nothing_does_not_sound_clean(run_qlint):
    result = run_qlint("missing.py")
    assert result.stderr.splitlines()[-1] == "Nothing was checked: 1 file could not be analysed."
    assert result.returncode == 2


def test_empty_folder(run_qlint):
    result = run_qlint()
    assert (result.returncode, result.stderr) == (0, "No Python files found.\n")


def test_paths_are_relative_sorted_and_reported_once(run_qlint, write, pool, tmp_path):
    for name in ("b.py", "a folder/c.py", "here/z.py"):
        write(name, pool)
    result = run_qlint("./z.py", "--format", "json", "..", tmp_path / "b.py", cwd=tmp_path / "here")
    assert [path for path, _, _ in places(result)] == ["../a folder/c.py", "../b.py", "z.py"]


@pytest.mark.parametrize("name", ["script", ".hidden/pool.py", "ignored.py", "-dash.py"])
def test_a_file_named_outright_is_linted(run_qlint, write, pool, name):
    write(".gitignore", "ignored.py\n")
    write(name, pool)
    assert places(run_qlint("--format", "json", "--", name)) == [(name, 18, "QL301")]


def test_standard_input(run_qlint, pool):
    assert places(run_qlint("-", "--format", "json", stdin=pool)) == [("<stdin>", 18, "QL301")]


def test_standard_input_replaces_the_file_that_it_stands_for(run_qlint, write, pool):
    write("app/pool.py", "x = 1\n")
    result = run_qlint("-", "--stdin-filename", "app/pool.py", stdin=pool)
    assert result.stdout.startswith("app/pool.py:18:5: QL301")
    assert "   18 |     jobs.put(None)\n" in result.stdout


def test_linted_code_is_not_run(run_qlint, write, pool, tmp_path):
    write("pool.py", "open('ran', 'w').close()\n" + pool)
    assert run_qlint().returncode == 1
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        ("--select QL301", 1),
        ("--select QL3", 1),
        ("--select QL101,too-few-sentinels", 1),
        ("--select QL301 --select QL101", 1),
        ("--select QL101", 0),
        ("--ignore QL101", 1),
        ("--ignore too-few-sentinels", 0),
        ("--select QL301 --ignore QL3", 0),
    ],
)
def test_rule_selection(run_qlint, write, pool, flags, status):
    write("pool.py", pool)
    result = run_qlint(*flags.split())
    assert (result.returncode, "QL301" in result.stdout) == (status, bool(status))


def test_min_level_decides_what_is_shown_and_what_fails(run_qlint, write, inbox):
    write("inbox.py", inbox)
    shown, hidden = run_qlint("--format", "concise"), run_qlint("--min-level", "error")
    assert shown.stdout.startswith("inbox.py:3:8: QL401 warning: ")
    assert (shown.returncode, hidden.returncode, hidden.stdout) == (1, 0, "")


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["--select", "too-few-sentinals"], "too-few-sentinels"),
        (["--ignore", "XYZ"], "--list-rules"),
        (["--select", ","], "no rule given"),
        (["--explain", "unbounded"], "QL401"),
        (["--confirm", "XYZ"], "unknown rule"),
        (["--format", "xml"], "concise"),
        (["--list-rules", "src"], "take no paths"),
        (["--list-rules", "--explain", "QL301"], "not allowed"),
        (["--stdin-filename", "a.py", "b.py"], "`-`"),
        ([""], "empty"),
        (["--jobs", "0"], "from 1"),
        (["--run"], "needs a script"),
        (["--run", "-m"], "needs a script"),
        (["src", "--run", "a.py"], "take no paths"),
        (["--timeout", "1"], "--run"),
        (["--timeout", "nan", "--run", "a.py"], "seconds"),
        (["--lsp", "--write-baseline", "a.json"], "not allowed"),
        (["--\x1b[2J"], r"\x1b[2J"),
    ],
)
def test_usage_error_is_one_line(run_qlint, arguments, hint):
    result = run_qlint(*arguments)
    [line] = result.stderr.splitlines()
    assert hint in line
    assert (result.returncode, result.stdout) == (2, "")


@pytest.mark.parametrize(
    "content",
    [None, b"import queue\njobs = queue.Queue(\n", b"import queue\njobs = queue.Queue()\nx = '\xff'\n"],
    ids=["missing", "syntax error", "undecodable"],
)
def test_a_bad_file_is_one_line_and_the_others_are_reported(run_qlint, write, pool, content):
    write("pool.py", pool)
    if content:
        write("bad.py", content)
    result = run_qlint("--format", "json", "bad.py", "pool.py")
    problem, summary = result.stderr.splitlines()
    assert problem.startswith("qlint: bad.py:")
    assert "internal error" not in problem
    assert summary == "1 error. 1 file read, 1 analysed; 1 file could not be analysed."
    assert places(result) == [("pool.py", 18, "QL301")]
    assert result.returncode == 2


@pytest.mark.parametrize("path", [".", "plain.py"])
def test_a_run_without_concurrency_code_parses_nothing(run_command, write, path):
    write("plain.py", "def not even Python(\n")
    write("pyproject.toml", "[tool.qlint]\nignore = ['QL4']\nexclude = ['build']\n")
    result = run_command(sys.executable, "-X", "importtime", "-m", "qlint", path)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "qlint.linting.lint" in imported
    assert not imported & {"libcst", "rich", "json", "multiprocessing", "pygls"}
    assert "dataclasses" not in imported or sys.version_info >= (3, 14)  # where argparse imports it
    assert result.returncode == 0


def test_suppression_comment(run_qlint, write, pool):
    commented = pool.replace("jobs.put(None)", "jobs.put(\n        None\n    )  # qlint: ignore[QL301]")
    write("pool.py", commented.replace("\n", "\r\n"))
    result = run_qlint()
    assert (result.returncode, result.stdout) == (0, "")


def test_text_that_the_output_cannot_encode(run_qlint, write, pool):
    write("pool.py", pool.replace("put(None)", "put(None)  # café"))
    result = run_qlint(env={"PYTHONIOENCODING": "ascii"})
    assert r"# caf\xe9" in result.stdout


@posix_only
def test_control_characters_in_a_missing_path_are_escaped(run_qlint):
    assert run_qlint("a\x1b[2J\n.py").stderr.startswith(r"qlint: a\x1b[2J\n.py: ")


@posix_only
def test_a_closed_pipe_ends_the_run_quietly(write, pool):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "qlint", write("pool.py", pool)]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("redirection", ["<&-", ">/dev/full"])
def test_a_stream_that_fails_is_one_line(run_command, pool, redirection):
    result = run_command("sh", "-c", f'"$0" -m qlint - {redirection}', sys.executable, stdin=pool)
    [line] = result.stderr.splitlines()
    assert line.startswith("qlint: ")
    assert result.returncode == 2


@pytest.fixture
def on_terminal(run_command):
    def on_terminal(*arguments, no_colour=""):
        spawn = "import pty, sys; pty.spawn([sys.executable, '-m', 'qlint', *sys.argv[1:]])"
        environment = {"TERM": "xterm", "NO_COLOR": no_colour}
        return run_command(sys.executable, "-c", spawn, *arguments, env=environment).stdout

    return on_terminal


@posix_only
@pytest.mark.parametrize(
    ("format_name", "no_colour", "coloured"),
    [("full", "", True), ("concise", "", True), ("full", "1", False), ("json", "", False)],
)
def test_colour_on_a_terminal(on_terminal, write, pool, format_name, no_colour, coloured):
    write("pool.py", pool)
    output = on_terminal("--format", format_name, no_colour=no_colour)
    assert "qlint --explain QL301" in output
    assert ("\x1b[" in output) == coloured


@posix_only
def test_a_page_is_laid_out_on_a_terminal(on_terminal):
    output = on_terminal("--explain", "QL301")
    assert "too-few-sentinels" in output
    assert "```" not in output


@pytest.mark.parametrize("rule", ["QL301", "ql301", "too-few-sentinels"])
def test_explain(run_qlint, rule):
    result = run_qlint("--explain", rule)
    assert (result.returncode, result.stdout) == (0, page("QL301"))


def test_list_rules(run_qlint):
    rows = [line.split(maxsplit=2) for line in run_qlint("--list-rules").stdout.splitlines()]
    assert rows == [[rule.code, rule.name, rule.summary] for rule in all_rules()]


def test_the_docs_list_the_same_rules():
    listing = (Path(__file__).parents[2] / "docs/rules.md").read_text(encoding="utf-8")
    assert [line for line in listing.splitlines() if line.startswith("| [")] == [
        f"| [{rule.code}](../src/qlint/pages/{rule.code}-{rule.name}.md) | {rule.name} | {rule.summary} |"
        for rule in all_rules()
    ]


def test_confirm_runs_only_the_named_rule(run_qlint):
    result = run_qlint("--confirm", "QL501")
    assert "priority-without-tie-breaker" in result.stdout
    assert "too-few-sentinels" not in result.stdout
    assert result.returncode == 0


@pytest.mark.parametrize("program", [["echo.py"], ["-m", "echo"]])
def test_everything_after_run_belongs_to_the_program(run_qlint, write, program):
    write("echo.py", "import sys\nprint(sys.argv[1:])\nsys.exit(7)\n")
    arguments = ["--help", "--", "--run", "", "--timeout", "x"]
    result = run_qlint("--timeout", "60", "--run", *program, *arguments)
    assert (result.returncode, result.stdout) == (7, f"{arguments}\n")


def test_a_path_can_be_called_run(flagged, write, pool):
    write("--run", pool)
    assert flagged("--", "--run") == ["--run"]


def test_output_file(run_qlint, write, pool, tmp_path):
    write("pool.py", pool)
    result = run_qlint("--output-file", "reports/qlint.txt")
    assert (result.returncode, result.stdout) == (1, "")
    assert (tmp_path / "reports/qlint.txt").read_text(encoding="utf-8") == run_qlint().stdout


def test_version(run_qlint):
    assert run_qlint("--version").stdout == f"qlint {__version__}\n"


def test_a_queue_is_picked_only_for_a_graph(run_qlint):
    assert run_qlint("--queue", "jobs").stderr == "qlint: --queue needs --graph\n"

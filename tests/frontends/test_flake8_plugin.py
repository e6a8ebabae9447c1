"""The plugin, through the real flake8."""

import sys

import pytest


@pytest.fixture
def flake8(run_command):
    return lambda *arguments, **options: run_command(
        sys.executable, "-m", "flake8", "--isolated", *arguments, **options
    )


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_same_findings_as_the_command_line(flake8, run_qlint, write, pool, jobs):
    write("a.py", pool)
    write("b.py", pool)
    result = flake8("--jobs", jobs, "a.py", "b.py")
    assert result.stdout.startswith("a.py:18:5: QL301 error: ")
    assert result.stdout == run_qlint("--format", "concise").stdout
    assert result.returncode == 1


def test_standard_input_wins_over_the_file(flake8, write, pool):
    write("pool.py", "x = 1\n")
    assert flake8("-", "--stdin-display-name", "pool.py", stdin=pool).stdout.startswith("pool.py:18:5: QL301")


@pytest.mark.parametrize(
    ("comment", "flags", "status"),
    [
        ("# noqa: QL301", [], 0),
        ("# noqa: QL301", ["--disable-noqa"], 1),
        ("# qlint: ignore[too-few-sentinels]", [], 0),
        ("# a remark", ["--extend-ignore", "QL3"], 0),
    ],
)
def test_suppression(flake8, write, pool, comment, flags, status):
    write("pool.py", pool.replace("put(None)", f"put(None)  {comment}"))
    result = flake8(*flags)
    assert (result.returncode, "QL301" in result.stdout, result.stderr) == (status, bool(status), "")


def test_a_crash_is_reported_and_other_plugins_keep_their_findings(run_command, write, pool):
    write("pool.py", "import os\n" + pool)
    crashing_flake8 = (
        "from flake8.main.cli import main; from qlint.analysis.session import Session;"
        "Session.analysis = lambda *arguments: 1 / 0; main(['--isolated', 'pool.py'])"
    )
    output = run_command(sys.executable, "-c", crashing_flake8).stdout
    assert "pool.py:1:1: F401" in output
    assert "pool.py:1:1: QL000 not analysed: internal error in qlint: ZeroDivisionError" in output


def test_the_configuration_gives_the_same_findings_as_the_command_line(flake8, run_qlint, write, pool, inbox):
    write("old.py", pool)
    run_qlint("--write-baseline", "accepted.json")
    write(
        "pyproject.toml",
        """[tool.qlint]
        baseline = "accepted.json"
        exclude = ["vendor"]
        per-file-ignores = {"tests/*" = ["QL3"]}
        min-level = "error"
        """,
    )
    for name in ("new.py", "vendor/pool.py", "tests/pool.py"):
        write(name, pool)
    write("inbox.py", inbox)
    output = flake8("--select", "QL").stdout
    assert [line.split(":")[0] for line in output.splitlines()] == ["./new.py"]
    assert output == "./" + run_qlint("--format", "concise").stdout


def test_a_configuration_error_is_reported_and_other_plugins_keep_their_findings(flake8, write):
    write("pyproject.toml", "[tool.qlint]\nselekt = []\n")
    write("a.py", "import os\n")
    result = flake8("a.py")
    assert "a.py:1:1: F401" in result.stdout
    assert "a.py:1:1: QL000 not analysed: pyproject.toml: unknown key 'selekt'" in result.stdout
    assert result.stderr == ""


def test_unused_suppression(flake8, write):
    write("a.py", "x = 1  # qlint: ignore[QL301]\n")
    assert flake8("a.py").stdout == ""
    write("pyproject.toml", "[tool.qlint]\nmin-level = 'note'\n")
    assert flake8("a.py").stdout.startswith("a.py:1:8: QL001 note: ")


def test_noqa_for_a_whole_file_is_left_to_flake8(flake8, write, pool):
    write("pool.py", "# flake8: noqa\n" + pool)
    assert flake8().stdout == ""
    assert "QL301" in flake8("--disable-noqa").stdout


@pytest.mark.parametrize("system", ["", "vars(signal).pop('setitimer', None)"], ids=["alarm", "no alarm"])
def test_the_time_limit_costs_one_file(run_command, write, pool, system):
    write("a/pyproject.toml", "[tool.qlint]\ntime-limit = 0.01\n")
    write("a/slow.py", pool)
    write("b.py", pool)
    endless_flake8 = (
        f"import signal; {system}\n"
        "from flake8.main.cli import main; from qlint.analysis.session import Session\n"
        "def analysis(self, path, *arguments, analysis=Session.analysis):\n"
        "    while path.endswith('slow.py'): pass\n"
        "    return analysis(self, path, *arguments)\n"
        "Session.analysis = analysis; main(['--isolated', '--jobs', '1', 'a/slow.py', 'b.py'])"
    )
    slow, other = run_command(sys.executable, "-c", endless_flake8).stdout.splitlines()
    assert slow.startswith("a/slow.py:1:1: QL000 not analysed: past the time limit of 0.01 s")
    assert other.startswith("b.py:18:5: QL301")

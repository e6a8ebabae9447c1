"""`[tool.qlint]` and the flags that override it."""

import pytest


@pytest.fixture
def configure(write):
    return lambda table, folder=".": write(f"{folder}/pyproject.toml", f"[tool.qlint]\n{table}\n")


@pytest.mark.parametrize(
    ("table", "flags", "codes", "status"),
    [
        ("", "", ["QL401", "QL301"], 1),
        ("select = ['QL3']", "", ["QL301"], 1),
        ("select = []", "", [], 0),
        ("select = ['QL3']", "--select QL401", ["QL401"], 1),
        ("ignore = ['too-few-sentinels']", "", ["QL401"], 1),
        ("ignore = ['QL301']", "--select QL301", ["QL301"], 1),
        ("ignore = ['QL301']", "--ignore QL401", [], 0),
        ("min-level = 'error'", "", ["QL301"], 1),
        ("min-level = 'error'", "--min-level warning", ["QL401", "QL301"], 1),
        ("fail-on = 'error'", "", ["QL401", "QL301"], 1),
        ("fail-on = 'error'", "inbox.py", ["QL401"], 0),
        ("fail-on = 'error'", "inbox.py --fail-on warning", ["QL401"], 1),
        ("", "inbox.py --fail-on error", ["QL401"], 0),
        ("", "--exit-zero", ["QL401", "QL301"], 0),
        ("", "--exit-zero inbox.py missing.py", ["QL401"], 2),
        ("per-file-ignores = {'p*.py' = ['QL3', 'QL4']}", "", ["QL401"], 1),
    ],
)
def test_rules_levels_and_status(run_qlint, write, configure, pool, inbox, table, flags, codes, status):
    write("inbox.py", inbox)
    write("pool.py", pool)
    configure(table)
    result = run_qlint("--format", "concise", *flags.split())
    assert ([line.split()[1] for line in result.stdout.splitlines()], result.returncode) == (codes, status)


def test_each_file_takes_the_nearest_table(flagged, write, configure, pool, tmp_path):
    configure("ignore = ['QL301']")
    configure("", "strict")
    write("other/pyproject.toml", "[project]\nname = 'uses-qlint'\n")
    write("template/pyproject.toml", "{{ not TOML }}")
    for folder in (".", "strict/src", "other", "template"):
        write(f"{folder}/pool.py", pool)
    assert flagged() == ["strict/src/pool.py"]
    assert flagged(cwd=tmp_path / "other") == []
    assert flagged("--stdin-filename", "other/new.py", stdin=pool) == []


def test_a_named_configuration_replaces_the_nearest(flagged, write, configure, pool):
    configure("ignore = ['QL301']")
    write("ci/strict.toml", "\ufeff[tool.qlint]\r\nexclude = ['vendor', '../old/*.py']\r\n")
    for name in ("pool.py", "vendor/pool.py", "old/pool.py"):
        write(name, pool)
    assert flagged("--config", "ci/strict.toml") == ["pool.py"]


@pytest.mark.parametrize(
    ("pattern", "excluded"),
    [
        ("gen", ["app/gen/b.py", "gen/a.py"]),
        ("gen/", ["app/gen/b.py", "gen/a.py"]),
        ("./gen", ["gen/a.py"]),
        ("/gen", ["gen/a.py"]),
        ("app/*", ["app/c_pb2.py", "app/gen/b.py"]),
        ("*_pb2.py", ["app/c_pb2.py"]),
        ("**/gen/**", ["app/gen/b.py", "gen/a.py"]),
        ("app/**/*.py", ["app/c_pb2.py", "app/gen/b.py"]),
        ("ge", []),
    ],
)
def test_exclude_patterns(flagged, write, configure, pool, pattern, excluded):
    names = ["app/c_pb2.py", "app/gen/b.py", "gen/a.py"]
    for name in names:
        write(name, pool)
    configure(f"exclude = ['{pattern}']")
    kept = [name for name in names if name not in excluded]
    assert flagged() == kept
    assert flagged("--force-exclude", *names) == kept


@pytest.mark.parametrize("path", ["vendor", "vendor/pool.py"])
def test_a_path_named_outright_is_excluded_only_by_force(flagged, run_qlint, write, configure, pool, path):
    write("vendor/pool.py", pool)
    configure("exclude = ['vendor']")
    assert flagged(path) == ["vendor/pool.py"]
    assert run_qlint("--force-exclude", path).returncode == 0


def test_the_exclude_flag_replaces_the_key(flagged, write, configure, pool):
    for name in ("a.py", "b.py", "c.py"):
        write(name, pool)
    configure("exclude = ['a.py']")
    assert flagged("--exclude", "b.py,c.py") == ["a.py"]


def test_a_repository_under_an_excluded_name_is_linted(flagged, write, configure, pool, tmp_path):
    configure("exclude = ['build']", "build/repository")
    write("build/repository/pool.py", pool)
    write("build/repository/build/pool.py", pool)
    assert flagged() == ["build/repository/pool.py"]
    assert flagged("--force-exclude", "pool.py", cwd=tmp_path / "build/repository") == ["pool.py"]


def test_the_configuration_of_an_excluded_project_is_not_read(flagged, write, configure, pool):
    configure("exclude = ['vendor']")
    configure("from-the-future = 1", "vendor/library")
    write("vendor/library/pool.py", pool)
    assert flagged() == flagged("--force-exclude", "vendor/library/pool.py") == []


@pytest.mark.parametrize("name", ['"broker.channels.make"', "broker.channels.make"])
def test_own_rows(findings, write, configure, name):
    write(
        "app.py",
        "from broker.channels import make\n\nranked = make(8)\nranked.put((1, {}))\nranked.put((1, {}))\n",
    )
    assert findings() == []
    configure(f"queue-types = {{{name} = 'queue.PriorityQueue'}}")
    assert {finding["code"] for finding in findings()} == {"QL501"}


@pytest.mark.parametrize(
    ("table", "hint"),
    [
        ("min_level = 'error'", "did you mean 'min-level'"),
        ("colour = true", "unknown key 'colour'"),
        ("select = 'QL301'", "tool.qlint.select: expected a list"),
        ("ignore = ['too-few-sentinals']", "did you mean QL301"),
        ("exclude = [1]", "expected a string"),
        ("fail-on = 'errors'", "did you mean 'error'"),
        ("per-file-ignores = ['tests']", "expected a table"),
        ("queue-types = {'app.Inbox' = 'queue.queue'}", "did you mean 'queue.Queue'"),
        ("queue-types = {'app/inbox' = 'queue.Queue'}", "dotted name"),
        ("select = [", "not valid TOML"),
        ('"\\u001b[2J" = 1', r"\x1b[2J"),
    ],
)
def test_a_mistake_is_one_line(run_qlint, write, configure, table, hint):
    write("plain.py")
    configure(table)
    result = run_qlint()
    [line] = result.stderr.splitlines()
    assert line.startswith("qlint: pyproject.toml: ")
    assert hint in line
    assert (result.returncode, result.stdout) == (2, "")


@pytest.mark.parametrize(("name", "hint"), [("missing.toml", "No such file"), ("empty.toml", "[tool.qlint]")])
def test_a_named_configuration_must_have_the_table(run_qlint, write, name, hint):
    write("empty.toml")
    result = run_qlint("--config", name)
    assert (result.returncode, hint in result.stderr) == (2, True)


@pytest.mark.parametrize("value", ["0", "true", "'9'", "nan", "1e99"])
def test_a_bad_time_limit(run_qlint, write, value):
    write("pyproject.toml", f"[tool.qlint]\ntime-limit = {value}\n")
    assert "time-limit: expected a number of seconds" in run_qlint().stderr

"""The settings `functions` and `target-version`, and the project's `requires-python`."""

import pytest

# Whether this is a bug depends on where `report` is called, which only a row can say.
LISTENER = """\
import asyncio
{header}


async def main():
    events = asyncio.Queue(maxsize=8)

    {decorator}
    def report():
        events.put_nowait(1)

    {call}
    print(await events.get())


asyncio.run(main())
"""
HOOKS = """\
import native


def subscribe(callback):
    native.register(callback)


class Bus:
    def subscribe(self, callback):
        native.register(callback)
"""
WORKER = """\
import queue

import vendor

jobs = queue.Queue(maxsize=8)


def work(jobs):
    while True:
        print(jobs.get())


vendor.launch(work, jobs)
jobs.put(1)
jobs.join()
"""
SHUTDOWN = "import queue\n\njobs = queue.Queue(maxsize=8)\njobs.shutdown()\n"
GLOBAL_QUEUE = """\
import multiprocessing

results = multiprocessing.Queue(maxsize=8)


def work():
    results.put(1)


if __name__ == "__main__":
    {choice}
    multiprocessing.Process(target=work).start()
    print(results.get())
"""
ENDLESS = """\
import queue
import threading

jobs = queue.Queue(maxsize=8)


def work():
    while True:
        print(jobs.get())


worker = threading.Thread(target=work)
worker.start()
jobs.put(1)
worker.join()
"""


@pytest.fixture
def configure(write):
    def configure(table="", requires=None, folder="."):
        project = f"[project]\nrequires-python = {requires!r}\n" if requires is not None else ""
        write(f"{folder}/pyproject.toml", project + (f"[tool.qlint]\n{table}\n" if table else ""))

    return configure


@pytest.fixture
def codes(findings):
    return lambda *arguments: [finding["code"] for finding in findings(*arguments)]


def listener(header, call="", decorator=""):
    return LISTENER.format(header=header, call=call, decorator=decorator)


@pytest.mark.parametrize(
    ("name", "program"),
    [
        ("hooks.subscribe", listener("import hooks", "hooks.subscribe(report)")),
        ("hooks.subscribe", listener("from hooks import subscribe as on", "on(report)")),
        ("hooks.Bus.subscribe", listener("from hooks import Bus", "Bus().subscribe(report)")),
        ("vendor.watch", listener("import vendor", "vendor.watch(report)")),
        ("vendor.watch", listener("from vendor import watch", "watch('topic', callback=report)")),
        ("vendor.Client.watch", listener("import vendor", "vendor.Client().watch(report)")),
        ("vendor.handler", listener("import vendor", decorator="@vendor.handler")),
        ("vendor.on", listener("import vendor", decorator="@vendor.on('topic')")),
        ("hooks.subscribe", listener("import hooks", decorator="@hooks.subscribe")),
    ],
    ids=[
        "own function",
        "own function, renamed",
        "own method",
        "third-party function",
        "keyword",
        "third-party method",
        "decorator",
        "decorator's factory",
        "own decorator",
    ],
)
def test_a_row_says_that_a_function_calls_back_on_a_thread(codes, write, configure, name, program):
    write("hooks.py", HOOKS)
    write("main.py", program)
    configure("functions = {'other.name' = 'calls-on-thread'}")
    assert "QL802" not in codes()
    configure(f"functions = {{'{name}' = 'calls-on-thread'}}")
    assert "QL802" in codes()


@pytest.mark.parametrize(("behaviour", "is_reported"), [("starts-thread", True), ("starts-task", False)])
def test_a_thread_is_off_the_loop_and_a_task_is_on_it(codes, write, configure, behaviour, is_reported):
    write("main.py", listener("import vendor", "vendor.launch(report)"))
    configure(f"functions.vendor.launch = '{behaviour}'")
    assert ("QL802" in codes()) == is_reported


@pytest.mark.parametrize(("behaviour", "code"), [("starts-thread", "QL202"), ("starts-process", "QL701")])
def test_a_started_worker_is_given_the_arguments_after_it(findings, write, configure, behaviour, code):
    def errors():
        return [finding["code"] for finding in findings() if finding["level"] == "error"]

    write("main.py", WORKER)
    assert errors() == []
    configure(f"functions = {{'vendor.launch' = '{behaviour}'}}")
    assert code in errors()


@pytest.mark.parametrize(
    ("table", "requires", "is_too_old"),
    [
        ("", None, False),
        ("target-version = '3.12'", None, True),
        ("target-version = 'py312'", None, True),
        ("target-version = '3.13'", None, False),
        ("target-version = 'py39'", None, True),
        ("", ">=3.12", True),
        ("", ">= 3.9, <4", True),
        ("", "<3.14,>=3.12.1", True),
        ("", "~=3.12", True),
        ("", "==3.12.*", True),
        ("", ">=3.13", False),
        ("", ">=3.9,>=3.13", False),
        ("", "<4", False),
        ("", "newest", False),
        ("", 3.12, False),
        ("target-version = '3.13'", ">=3.11", False),
        ("target-version = '3.11'", ">=3.13", True),
    ],
)
def test_shutdown_needs_the_oldest_python_to_have_it(codes, write, configure, table, requires, is_too_old):
    write("main.py", SHUTDOWN)
    configure(table, requires)
    assert codes() == ["QL901"] * is_too_old


def test_each_file_takes_the_python_of_its_nearest_project(flagged, write, configure):
    configure(requires=">=3.11")
    configure(requires=">=3.13", folder="new")
    configure(folder="silent")
    for folder in ("new", "silent", "tools"):
        write(f"{folder}/main.py", SHUTDOWN)
    assert flagged() == ["tools/main.py"]


def test_a_broken_project_file_that_is_not_qlints_gives_no_target(codes, write):
    write("pyproject.toml", "[project\nrequires-python = '>=3.11'")
    write("main.py", SHUTDOWN)
    assert codes() == []


@pytest.mark.parametrize(("version", "is_advised"), [("3.12", False), ("3.13", True)])
def test_shutdown_is_advised_only_where_it_exists(run_qlint, write, configure, version, is_advised):
    write("main.py", ENDLESS)
    configure(f"target-version = '{version}'")
    printed = run_qlint().stdout
    assert "QL303" in printed
    assert ("shutdown()" in printed) == is_advised


@pytest.mark.parametrize(
    ("version", "method", "is_made_anew"),
    [("3.13", None, False), ("3.14", None, True), ("3.13", "spawn", True), ("3.14", "fork", False)],
)
def test_the_code_or_else_the_target_gives_the_start_method(
    codes, write, configure, version, method, is_made_anew
):
    choice = f"multiprocessing.set_start_method({method!r})" if method else ""
    write("main.py", GLOBAL_QUEUE.format(choice=choice))
    configure(f"target-version = '{version}'")
    assert ("QL701" in codes()) == is_made_anew


@pytest.mark.parametrize(
    ("program", "code", "quiet", "loud"),
    [
        (SHUTDOWN, "QL901", {"requires": ">=3.13"}, {"requires": ">=3.12"}),
        (SHUTDOWN, "QL901", {"table": "target-version = '3.13'"}, {"table": "target-version = '3.12'"}),
        (
            listener("import vendor", "vendor.launch(report)"),
            "QL802",
            {"table": "functions.vendor.launch = 'starts-task'"},
            {"table": "functions.vendor.launch = 'starts-thread'"},
        ),
    ],
    ids=["requires-python", "target-version", "functions"],
)
def test_the_cache_notices_a_change(codes, write, configure, tmp_path, program, code, quiet, loud):
    write("main.py", program)
    for settings in (quiet, loud, quiet):
        configure(**settings)
        assert (code in codes()) == (settings is loud)
        assert any((tmp_path / ".qlint_cache").iterdir())


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ("target-version = 3.12", "target-version: expected a string, not 3.12"),
        ("target-version = '2.7'", "target-version: expected a version such as '3.12' or 'py312'"),
        ("target-version = '>=3.12'", "target-version: expected a version"),
        ("target_version = '3.12'", "did you mean 'target-version'?"),
        ("functions = ['a.b']", "functions: expected a table"),
        ("functions = {'a.b' = 'start-thread'}", "did you mean 'starts-thread'?"),
        ("functions = {'a.b' = 'queue.Queue'}", "functions: unknown behaviour 'queue.Queue'"),
        ("functions = {'a.b' = true}", "functions: expected a string"),
        ("functions = {'a.b()' = 'starts-thread'}", "functions: expected a dotted name"),
    ],
)
def test_a_bad_value_is_refused_in_one_line(run_qlint, write, configure, table, complaint):
    write("main.py", SHUTDOWN)
    configure(table)
    result = run_qlint()
    assert result.returncode == 2
    [line] = [line for line in result.stderr.splitlines() if "pyproject.toml" in line]
    assert complaint in line
    assert "Traceback" not in result.stderr


def test_the_syntax_of_python_3_14_is_read_on_any_python(findings, write):
    program = """\
import queue

jobs = queue.Queue(maxsize=8)
try:
    jobs.put(t"{jobs!r:>{8}}")
    len(jobs)
except KeyError, ValueError:
    pass
"""
    write("main.py", program)
    assert [finding["code"] for finding in findings()] == ["QL901"]

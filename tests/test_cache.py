"""Whatever happens to the project or to the cache, a run reports what it would without one."""

import os
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import qlint

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the tests watch the workers through fork")

# The command line, noting the members of each program that it analyses, after a statement of the test's own.
WATCHED = """\
import os, signal, sys
from qlint.analysis import results
from qlint.frontends.cli import main

def analyse(modules, program, python, analyse=results.analyse):
    with open(os.environ["ANALYSED"], "a") as log:
        print(*map(os.path.relpath, program.members), file=log)
    found = analyse(modules, program, python)
    after_analysis(program)
    return found

def after_analysis(program):
    pass

results.analyse = analyse
{}
sys.exit(main())
"""

WORKER = """\
import queue
import threading

jobs = queue.Queue(maxsize=8)


def work():
    while True:
        job = jobs.get()
        if job is None:
            break
        print(job)


def start():
    for _ in range(4):
        threading.Thread(target=work).start()
"""
DRIVER = "from worker import jobs, start\n\nstart()\njobs.put(1)\njobs.join()\n"


@pytest.fixture
def run(run_command, tmp_path_factory):
    """All that a run prints and returns, and the files that it analysed."""

    def run(*arguments, before="", env=None, **options):
        log = tmp_path_factory.mktemp("log") / "analysed"
        log.touch()
        command = (sys.executable, "-c", WATCHED.format(before), *arguments)
        result = run_command(*command, env={"ANALYSED": str(log), **(env or {})}, **options)
        return (result.returncode, result.stdout, result.stderr), sorted(log.read_text().split())

    return run


@pytest.fixture
def notices(run):
    """Assert that a change alters the report, and does so with a warm cache as it does with none."""

    def notices(change, *arguments):
        earlier, _ = run(*arguments)
        assert run(*arguments) == (earlier, [])
        change()
        expected, _ = run("--no-cache", *arguments)
        assert expected[1] != earlier[1]
        assert run(*arguments)[0] == expected
        assert run(*arguments) == (expected, [])

    return notices


@pytest.fixture
def sized_pool(pool):
    """Has a finding unless `sizes.WORKERS` is 1."""
    return "from sizes import WORKERS\n" + pool.replace("range(4)", "range(WORKERS)")


@pytest.fixture
def report(run, write, pool, inbox):
    """A small project, and what is reported on it without a cache."""
    write("pool.py", pool)
    write("inbox.py", inbox)
    write("plain.py", "x = 1  # qlint: ignore[QL401]\n")
    report, _ = run("--no-cache")
    assert all(code in report[1] for code in ("QL301", "QL401"))
    assert "QL001 note" in report[2]
    return report


def stored(folder):
    [file] = folder.glob(".qlint_cache/*/*.json")
    return file


def test_a_second_run_analyses_nothing(run, report):
    assert run() == (report, ["inbox.py", "pool.py"])
    assert run() == (report, [])


def test_no_cache_neither_reads_nor_writes(run, report, tmp_path):
    assert not (tmp_path / ".qlint_cache").exists()
    run()
    assert run("--no-cache") == (report, ["inbox.py", "pool.py"])


def test_only_what_a_change_reaches_is_analysed_again(run, report, write, pool):
    run()
    write("pool.py", pool + "print()\n")
    write("new.py", "import os\n")
    (write("plain.py", "x = 2\n").parent / "inbox.py").touch()
    assert run()[1] == ["pool.py"]


def test_an_edit_that_keeps_the_size_and_the_time(notices, write, pool):
    path = write("pool.py", pool)
    status = path.stat()

    def edit():
        write("pool.py", pool.replace("range(4)", "range(3)"))
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))

    notices(edit)


def test_an_edit_within_one_tick_of_the_file_systems_clock(run, write, pool):
    stopped = (
        "from qlint.project import disk; disk.stamp_of = lambda _: (0,); disk._COARSEST_TICK_NS = 10**18"
    )
    write("pool.py", pool)
    run(before=stopped)
    assert run(before=stopped)[1] == []
    write("pool.py", pool.replace("range(4)", "range(3)"))
    assert "3 workers" in run(before=stopped)[0][1]


def test_an_edit_during_the_run(run, write, sized_pool):
    write("pool.py", sized_pool)
    write("sizes.py", "WORKERS = 4\n")
    edit = "def after_analysis(program): open('sizes.py', 'w').write('WORKERS = 3')"
    assert "4 workers" in run(before=edit)[0][1]
    assert "3 workers" in run()[0][1]


def test_a_plain_file_that_gains_a_queue(notices, report, write, inbox):
    notices(lambda: write("plain.py", inbox))


def test_a_module_that_several_files_consult(notices, write, sized_pool):
    write("first.py", sized_pool)
    write("second.py", sized_pool)
    write("sizes.py", "from limits import WORKERS\n")
    write("limits.py", "WORKERS = 4\n")
    notices(lambda: write("limits.py", "WORKERS = 3\n"), "first.py", "second.py")


def test_what_a_program_rests_on_is_stored_and_checked_once(run, write, tmp_path):
    counting = """
from qlint.project.survey import Survey
def replay(survey, questions, replay=Survey.replay):
    answers = replay(survey, questions)
    open("asked", "a").write("." * len(answers))
    return answers
Survey.replay = replay
"""

    def cost(members):
        folder = tmp_path / str(members)
        write(f"{members}/app/__init__.py")
        write(f"{members}/app/worker.py", WORKER)
        for number in range(members):
            write(f"{members}/app/m{number}.py", "from .worker import jobs\ndef send(x):\n    jobs.put(x)\n")
        assert len(run(before=counting, cwd=folder)[1]) == members + 1
        return stored(folder).stat().st_size, (folder / "asked").stat().st_size

    (small_size, few_questions), (large_size, many_questions) = cost(10), cost(50)
    assert large_size < 6 * small_size
    assert many_questions < 6 * few_questions


def test_a_change_first_seen_by_a_run_on_other_files(run, write, sized_pool):
    write("first.py", sized_pool)
    write("second.py", sized_pool)
    write("sizes.py", "WORKERS = 4\n")
    run()
    write("sizes.py", "WORKERS = 3\n")
    run("first.py")
    (_, output, _), analysed = run()
    assert (output.count("1 sentinel for 3 workers"), analysed) == (2, ["second.py"])


@pytest.mark.parametrize("change", ["deleted", "created", "shadowed", "broken", "rerooted"])
def test_an_import_that_leads_elsewhere(notices, write, sized_pool, change):
    write("app/pool.py", sized_pool)
    sizes = write("app/sizes.py", "WORKERS = 4\n")
    if change in ("created", "rerooted"):
        sizes.unlink()
        write("src/sizes.py", "WORKERS = 3\n")
    changes = {
        "deleted": sizes.unlink,
        "created": lambda: write("app/sizes.py", "WORKERS = 4\n"),
        "shadowed": lambda: write("app/sizes/__init__.py", "WORKERS = 3\n"),
        "broken": lambda: write("app/sizes.py", "WORKERS = = 4\n"),
        "rerooted": lambda: write("pyproject.toml"),
    }
    notices(changes[change], "--cache-dir", ".cache", "app/pool.py")


@pytest.mark.parametrize("change", ["created", "begins importing", "edited", "deleted", "ignored"])
def test_an_importer(notices, write, change):
    write("pyproject.toml")
    write("worker.py", WORKER)
    driver = write("tools/deep/driver.py", "" if change == "begins importing" else DRIVER)
    if change == "created":
        driver.unlink()
    changes = {
        "edited": lambda: driver.write_text(DRIVER.replace("jobs.join()", "")),
        "deleted": driver.unlink,
        "ignored": lambda: write(".gitignore", "driver.py\n"),
    }
    notices(changes.get(change, lambda: driver.write_text(DRIVER)), "worker.py")


@pytest.mark.parametrize(
    "setting",
    [
        "ignore = ['QL301']",
        "min-level = 'error'",
        "per-file-ignores = {'pool.py' = ['QL3']}",
        "queue-types = {'mail.Box' = 'queue.Queue'}",
    ],
)
def test_the_configuration(notices, report, write, inbox, setting):
    write("pyproject.toml", "[tool.qlint]\n")
    write("boxed.py", inbox.replace("queue.Queue", "mail.Box").replace("queue", "mail"))
    notices(lambda: write("pyproject.toml", f"[tool.qlint]\n{setting}\n"))


def test_the_baseline(notices, run, report):
    run("--write-baseline", "accepted.json", "inbox.py")
    notices(lambda: run("--no-cache", "--write-baseline", "accepted.json"), "--baseline", "accepted.json")


def test_an_edit_to_qlint_itself(run, report, tmp_path_factory):
    copy = tmp_path_factory.mktemp("editable")
    shutil.copytree(Path(qlint.__file__).parent, copy / "qlint")
    env = {"PYTHONPATH": str(copy)}
    run(env=env)
    assert run(env=env) == (report, [])
    with open(copy / "qlint/analysis/results.py", "a") as source:
        source.write("\ndef analyse(*arguments):\n    return Result({}, {}, {}, True)\n")
    assert "QL301" not in run(env=env)[0][1]


def test_workers_that_retire_lose_no_file(run, report):
    full_at_once = "from qlint.batch import worker; worker._MOST_NEW_BLOCKS = 0"
    assert run(before=full_at_once) == (report, ["inbox.py", "pool.py"])
    assert run() == (report, [])


def test_a_file_that_failed_is_tried_again(run, report):
    assert run(before="def after_analysis(program): raise MemoryError")[0][0] == 2
    assert run()[0] == report


def test_concurrent_runs(run, report):
    with ThreadPoolExecutor(4) as threads:
        assert [result for result, _ in threads.map(lambda _: run(), range(4))] == [report] * 4
    assert run()[0] == report
    assert run() == (report, [])


@pytest.mark.parametrize("is_warm", [False, True])
def test_a_run_killed_while_it_writes(run, report, write, pool, is_warm):
    if is_warm:
        write("pool.py", pool.replace("range(4)", "range(3)"))
        run()
        write("pool.py", pool)
    killed, _ = run(before="os.replace = lambda *paths: signal.raise_signal(signal.SIGKILL)")
    assert killed[0] == -signal.SIGKILL
    assert run()[0] == report
    assert run() == (report, [])


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: content.replace(b"QL301", b"QL302"),
        lambda content: content.partition(b"\n")[0] + b"\n" + b"[" * 100_000,
        lambda content: bytes(range(256)),
    ],
    ids=["empty", "cut short", "one byte", "nested", "binary"],
)
def test_a_damaged_cache_is_replaced(run, report, tmp_path, damage):
    run()
    file = stored(tmp_path)
    file.write_bytes(damage(file.read_bytes()))
    assert run() == (report, ["inbox.py", "pool.py"])
    assert run() == (report, [])


@pytest.mark.parametrize("make", [os.mkdir, getattr(os, "mkfifo", None)], ids=["folder", "pipe"])
def test_something_else_in_place_of_a_cache_file(run, report, tmp_path, make):
    run()
    file = stored(tmp_path)
    file.unlink()
    make(file)
    assert run()[0] == report


def test_a_file_in_place_of_the_cache_folder(run, report, write):
    write(".qlint_cache", "mine")
    assert run()[0] == report


@pytest.mark.parametrize("is_warm", [False, True])
def test_a_read_only_folder(run, report, write, pool, is_warm):
    # Permissions do not bind root, so the refusal comes from a hook.
    read_only = """
def refuse(event, arguments):
    is_write = event in ("os.mkdir", "os.rename") or (event == "open" and arguments[2] & os.O_CREAT)
    if is_write and ".qlint_cache" in str(arguments[0]):
        raise PermissionError(13, "Permission denied")
sys.addaudithook(refuse)
"""
    if is_warm:
        write("pool.py", pool.replace("range(4)", "range(3)"))
        run()
        write("pool.py", pool)
    for _ in range(2):
        result, analysed = run(before=read_only)
        assert result == report
        assert "pool.py" in analysed


def test_a_cache_that_arrives_in_a_clone_is_not_believed(run, run_command, write, pool, tmp_path):
    project, origin = tmp_path / "project", tmp_path / "origin"
    write("project/pool.py", pool)
    for _ in range(2):  # a cache that is well formed, made for this very path, and wrong
        assert run(before="results.graded_hazards = lambda *_: []", cwd=project)[0][0] == 0
    assert run(cwd=project)[0][0] == 0
    for command in ("init", "add --force .", "-c user.name=a -c user.email=a@example.com commit -m a"):
        run_command("git", *command.split(), cwd=project).check_returncode()
    project.rename(origin)
    run_command("git", "clone", origin, project).check_returncode()
    assert stored(project).read_bytes() == stored(origin).read_bytes()
    assert "QL301" in run(cwd=project)[0][1]


def test_links_in_the_cache_are_not_written_through(run, report, write, tmp_path):
    run()
    mine = write("notes.txt", "mine")
    for file in list(stored(tmp_path).parent.iterdir()):
        file.unlink()
        file.symlink_to(mine)
    assert (run()[0], mine.read_text()) == (report, "mine")


@pytest.mark.parametrize("arguments", [(), ("--cache-dir", "."), ("--cache-dir", "build/cache")])
def test_it_keeps_itself_and_nothing_else_out_of_git(run, run_command, report, arguments):
    run_command("git", "init")
    run(*arguments)
    assert run(*arguments) == (report, [])
    status = run_command("git", "status", "--porcelain").stdout
    assert status == "?? inbox.py\n?? plain.py\n?? pool.py\n"


def test_a_new_neighbour_of_the_project_asks_no_question_again(run, write, pool, tmp_path):
    write("project/pool.py", pool)
    write("project/app/__init__.py", "")
    report, _ = run("project")
    (tmp_path / "unrelated").mkdir()
    refuse = "from qlint.caching.evidence import Part; Part.holds = None"
    assert run("project", before=refuse) == (report, [])


def test_a_function_that_comes_into_use_is_noticed(notices, write):
    store = "import threading\nlock = threading.Lock()\ndef size():\n    with lock:\n        pass\n"
    write("app/__init__.py", "")
    write("app/store.py", store + "def summary():\n    with lock:\n        size()\n")
    write("app/user.py", "from app.store import size\n")
    notices(lambda: write("app/view.py", "import app\napp.store.summary()\n"))

"""`pytest --qlint`, through pytester, in a process of its own."""

import re
from pathlib import Path

import pytest

from qlint.runtime import kernel

pytestmark = pytest.mark.skipif(not kernel.is_available(), reason="needs /proc")

HANGS = sorted((Path(__file__).parent / "hangs").glob("*.bug.py"))
MARK = re.compile(r"# (waits|cause)")
IMPORTS = (
    "import asyncio, multiprocessing, os, queue, signal, subprocess, sys, threading, time\nimport pytest\n"
)
STUCK = """
def test_stuck():
    jobs = queue.Queue()
    jobs.put(1)
    jobs.join()

def test_next():
    pass
"""


@pytest.fixture
def run_tests(pytester):
    def run_tests(source, *options):
        pytester.makepyfile(test_it=IMPORTS + source)
        return pytester.runpytest_subprocess(*options, timeout=60)

    return run_tests


@pytest.mark.parametrize("program", HANGS, ids=lambda path: path.name)
def test_a_hang_is_explained_as_under_run(pytester, run_tests, program):
    text = program.read_text()
    pytester.makepyfile(main=text)
    call = "asyncio.run(main.main())" if "async def main" in text else "main.main()"
    result = run_tests(f"import main\ndef test_main(): {call}\ndef test_next(): pass", "--qlint", "-v")
    marked = {number for number, line in enumerate(text.splitlines(), 1) if MARK.search(line)}
    assert marked <= set(map(int, re.findall(r"\bmain\.py:(\d+)", str(result.stdout))))
    assert result.ret == 1
    result.stdout.fnmatch_lines(["*test_next PASSED*"])


@pytest.mark.parametrize("options", [[], ["-n", "1"], ["--timeout", "50"]], ids=["alone", "xdist", "timeout"])
def test_a_deadlocked_test_fails_by_name_and_the_rest_run(run_tests, options):
    result = run_tests(STUCK, "--qlint", *options)
    result.assert_outcomes(failed=1, passed=1)
    result.stdout.fnmatch_lines(
        ["*test_it.py:7: the main thread waits in Queue.join() on `jobs`*", "FAILED test_it.py::test_stuck*"]
    )


def test_the_configuration_turns_it_on(pytester, run_tests):
    pytester.makeini("[pytest]\nqlint = true")
    run_tests(STUCK).assert_outcomes(failed=1, passed=1)


def test_unless_asked_for_it_loads_and_starts_nothing(run_tests):
    result = run_tests("""
def test_it():
    loaded = {name for name in sys.modules if name.startswith("qlint")}
    assert loaded == {"qlint", "qlint.frontends", "qlint.frontends.pytest_plugin"}
    assert len(sys._current_frames()) == 1
""")
    result.assert_outcomes(passed=1)


@pytest.mark.parametrize("marker", ["asyncio", "anyio"])
def test_a_coroutine_that_is_stuck_beside_a_heartbeat_fails(run_tests, marker):
    source = f"""
@pytest.fixture
def anyio_backend():
    return "asyncio"

async def beat():
    while True:
        await asyncio.sleep(0.05)

@pytest.mark.{marker}
async def test_stuck():
    heart = asyncio.create_task(beat())
    replies = asyncio.Queue()
    await replies.get()

@pytest.mark.{marker}
async def test_next():
    await asyncio.sleep(0)
"""
    result = run_tests(source, "--qlint")
    result.assert_outcomes(failed=1, passed=1)
    result.stdout.fnmatch_lines(["*test_it.py:16: task * waits in Queue.get() on `replies`*"])


def test_a_report_leaves_out_the_deaths_of_earlier_tests(run_tests):
    source = """
def test_child():
    child = multiprocessing.Process(target=sys.exit, args=[3])
    child.start()
    os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)

def test_loop():
    asyncio.run(asyncio.Queue().get())
"""
    result = run_tests(source + STUCK, "--qlint")
    result.assert_outcomes(passed=2, failed=2)
    assert "died of" not in str(result.stdout)


def test_a_deadlock_in_a_fixture_is_an_error(run_tests):
    source = "@pytest.fixture\ndef server():\n    threading.Event().wait()\ndef test_it(server): pass"
    result = run_tests(source, "--qlint")
    result.assert_outcomes(errors=1)
    result.stdout.fnmatch_lines(["*test_it.py:5: the main thread waits in Event.wait()"])


def test_a_test_cannot_swallow_its_deadlock(run_tests):
    source = "def test_it():\n    try:\n        queue.Queue().get()\n    except BaseException:\n        pass"
    run_tests(source, "--qlint").assert_outcomes(failed=1)


@pytest.mark.parametrize("method", ["signal", "thread"])
def test_a_timeout_gains_the_diagnosis(run_tests, method):
    source = """
def test_slow():
    jobs = queue.Queue()
    threading.Thread(target=lambda: 1 / 0, name="feeder").start()
    jobs.get(timeout=600)
"""
    result = run_tests(source, "--qlint", "--timeout", "3", "--timeout-method", method)
    result.stdout.fnmatch_lines(
        [
            "*just before the timeout",
            "*is in Queue.get() on `jobs`*",
            "*thread feeder died of ZeroDivisionError*",
        ]
    )


@pytest.mark.parametrize("options", [[], ["-n", "1"]], ids=["alone", "xdist"])
def test_a_thread_that_would_block_the_exit_is_reported_with_its_test(run_tests, options):
    source = """
from concurrent.futures import ThreadPoolExecutor
pool = ThreadPoolExecutor()

def work(jobs):
    jobs.get()

def test_leaky():
    threading.Thread(target=work, args=(queue.Queue(),), name="leak").start()

def test_tidy():
    pool.submit(int).result()
"""
    result = run_tests(source, "--qlint", *options)
    result.assert_outcomes(passed=2)
    assert result.ret == 1
    result.stdout.fnmatch_lines(["*thread leak waits in Queue.get()*", "*started by test_it.py::test_leaky"])
    result.stdout.no_fnmatch_line("*test_tidy*")


def test_tests_that_wait_and_are_released_pass(run_tests):
    source = """
def test_timer():
    done = threading.Event()
    threading.Timer(1.2, done.set).start()
    done.wait()

def test_child():
    subprocess.run(["sleep", "1.2"])

def test_interrupt():
    threading.Timer(1.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        threading.Event().wait()
"""
    run_tests(source, "--qlint").assert_outcomes(passed=3)

"""The worker processes of a command-line run."""

import os
import re
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the faults reach the workers through fork")

# qlint, with a statement that runs before the analysis of each file.
SABOTAGED = """\
import os, resource, signal, sys
from qlint.analysis.session import Session
from qlint.frontends.cli import main

def analysis(self, path, *arguments, analysis=Session.analysis):
    {}
    return analysis(self, path, *arguments)

resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
Session.analysis = analysis
sys.exit(main())
"""


def sabotaged(statement, *arguments):
    return [sys.executable, "-c", SABOTAGED.format(statement), *arguments]


@pytest.fixture
def many(write, pool):
    return [write(f"pool{number:02}.py", pool).name for number in range(40)]


@pytest.mark.parametrize("jobs", ["1", "3"])
def test_any_number_of_jobs_gives_every_finding_in_order(flagged, many, jobs):
    assert flagged("--jobs", jobs) == many


def test_workers_can_be_spawned_where_there_is_no_fork(run_command, run_qlint, many):
    program = (
        "import qlint.batch.pool, qlint.frontends.cli;"
        "qlint.batch.pool._CAN_FORK = False; qlint.frontends.cli.main(['--jobs', '2'])"
    )
    assert run_command(sys.executable, "-c", program).stdout == run_qlint().stdout != ""


@pytest.mark.parametrize(("jobs", "files", "workers"), [(1, 40, 1), (3, 40, 3), (3, 2, 1)])
def test_workers_start_only_when_they_pay(run_command, many, tmp_path, jobs, files, workers):
    run_command(*sabotaged("open(f'{os.getpid()}.pid', 'w').close()", "--jobs", str(jobs), *many[:files]))
    assert len(list(tmp_path.glob("*.pid"))) == workers


@pytest.mark.parametrize(("jobs", "files"), [("1", 1), ("1", 40), ("3", 40)])
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("signal.raise_signal(signal.SIGSEGV)", "the analysis crashed: Segmentation fault"),
        ("os._exit(3)", "the analysis crashed: exit status 3"),
        ("raise RuntimeError('two\\nlines')", "internal error in qlint: RuntimeError: two lines"),
    ],
)
def test_a_crash_costs_only_its_file(run_command, many, jobs, files, fault, cause):
    names = many[:files]
    crashing = [name for name in names if name.endswith(("0.py", "3.py"))]
    statement = f"if path.endswith(('0.py', '3.py')): {fault}"
    result = run_command(*sabotaged(statement, "--format", "concise", "--jobs", jobs, *names))
    reported = [line.split(":")[0] for line in result.stdout.splitlines()]
    assert reported == [name for name in names if name not in crashing]
    for line, name in zip(result.stderr.splitlines()[:-1], crashing, strict=True):
        assert line.startswith(f"qlint: {name}: {cause}")
    assert result.returncode == 2


@pytest.fixture
def held_run(many, tmp_path):
    """A run whose two workers have each begun a file, and go on when the gate is closed.

    Reading `alive` reaches its end only when every process of the run has gone.
    """
    alive_reader, alive_writer = os.pipe()
    gate_reader, gate_writer = os.pipe()
    statement = f"os.write({alive_writer}, b'.'); os.read({gate_reader}, 1)"
    with (
        subprocess.Popen(
            sabotaged(statement, "--jobs", "2"),
            cwd=tmp_path,
            pass_fds=(alive_writer, gate_reader),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            # A shell makes a background job ignore Ctrl-C, and its children inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
        open(alive_reader, "rb") as alive,
        open(gate_writer, "wb") as gate,
    ):
        os.close(alive_writer)
        os.close(gate_reader)
        assert alive.read(2) == b".."
        yield process, alive, gate


def test_ctrl_c_ends_the_run_and_its_workers_quietly(held_run):
    process, alive, _ = held_run
    os.killpg(process.pid, signal.SIGINT)
    assert process.communicate() == (b"", b"")
    assert (process.returncode, alive.read()) == (130, b"")


def test_workers_leave_when_the_run_is_killed(held_run):
    process, alive, gate = held_run
    process.kill()
    process.wait()
    gate.close()
    assert alive.read() == b""


def test_a_closed_pipe_ends_the_run_and_its_workers_quietly(held_run):
    process, alive, gate = held_run
    process.stdout.close()
    gate.close()
    assert set(alive.read()) == set(b".")
    assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_long_run_shows_progress_on_a_terminal_and_erases_it(write, pool, tmp_path):
    write("pool.py", pool)
    screen, terminal = os.openpty()
    gate_reader, gate_writer = os.pipe()
    with (
        subprocess.Popen(
            sabotaged(f"os.read({gate_reader}, 1)"),
            cwd=tmp_path,
            env={**os.environ, "TERM": "xterm"},
            pass_fds=(gate_reader,),
            stdout=subprocess.DEVNULL,
            stderr=terminal,
        ),
        open(gate_writer, "wb") as gate,
    ):
        shown = b""
        while b"Analysing: 0 of 1 files" not in shown:
            shown += os.read(screen, 1024)
        gate.close()
        while b"analysed." not in shown:
            shown += os.read(screen, 1024)
    for descriptor in (screen, terminal, gate_reader):
        os.close(descriptor)
    assert re.search(rb"files\r\x1b\[K1 error\.", shown)

"""`qlint --run`, through the command line: the program runs as under `python`, and a hang is explained."""

import os
import signal
import subprocess
import sys
import tempfile
from textwrap import dedent

import pytest

from qlint.runtime import kernel
from qlint.runtime.run import run

pytestmark = pytest.mark.skipif(not kernel.is_available(), reason="needs /proc")

IMPORTS = "import asyncio, multiprocessing, os, queue, signal, socket, subprocess, sys, threading, time\n"
QLINT = [sys.executable, "-m", "qlint"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@pytest.fixture(autouse=True)
def own_temporary_folder(monkeypatch):
    # A killed program leaves its files. tmp_path is too long to hold multiprocessing's sockets.
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("TMPDIR", folder)
        monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
        yield


@pytest.fixture
def program(write):
    return lambda source: str(write("program.py", IMPORTS + dedent(source).lstrip("\n")))


@pytest.fixture
def report_on(program, run_qlint):
    def report_on(source, *options):
        result = run_qlint(*options, "--run", program(source))
        assert result.returncode == 124, result.stderr
        return result.stderr[result.stderr.index("qlint: ") :]

    return report_on


class Terminal:
    """qlint as the foreground job of a terminal of its own."""

    def __init__(self, *arguments):
        self.keyboard, self.device = os.openpty()
        log_in = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
        self.job = subprocess.Popen([sys.executable, "-c", log_in, *QLINT, *arguments], stdin=self.device)
        self.screen = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.job.kill()
        self.job.wait()
        os.close(self.keyboard)
        os.close(self.device)

    def wait_for(self, text):
        while text not in self.screen:
            self.screen += os.read(self.keyboard, 4096).decode()

    def type(self, text):
        os.write(self.keyboard, text.encode())


def is_running(pid):
    return pid in kernel.processes_of(pid)


def test_the_program_keeps_its_arguments_streams_and_status(program, run_qlint):
    path = program("print(sys.argv[1:], input())\nprint('oh', file=sys.stderr)\nsys.exit(7)")
    result = run_qlint("--run", path, "--timeout", "a b", "--help", stdin="typed\n")
    assert result.stdout == "['--timeout', 'a b', '--help'] typed\n"
    assert (result.returncode, result.stderr) == (7, "oh\n")


def test_a_module_runs_as_main(program, run_qlint):
    program("print(__name__, sys.argv[1:])")
    result = run_qlint("--run", "-m", "program", "-x")
    assert (result.returncode, result.stdout) == (0, "__main__ ['-x']\n")


@pytest.mark.parametrize(
    "source", ["1 / 0", "if os.fork():\n    os.wait()", "threading.Thread(target=lambda: 1 / 0).start()"]
)
def test_errors_and_warnings_read_as_under_python(program, run_qlint, run_command, source):
    path = program(source)
    plain, watched = run_command(sys.executable, path), run_qlint("--run", path)
    assert (watched.returncode, watched.stderr) == (plain.returncode, plain.stderr)


def test_an_inherited_descriptor_stays_open(program, write):
    with write("data", "inherited").open() as file:
        path = program(f"print(os.read({file.fileno()}, 20))")
        result = subprocess.run([*QLINT, "--run", path], pass_fds=[file.fileno()], capture_output=True)
    assert result.stdout == b"b'inherited'\n"


def test_death_by_a_signal_gives_the_shells_status(program, run_qlint):
    assert run_qlint("--run", program("os.kill(os.getpid(), signal.SIGKILL)")).returncode == 137


@pytest.mark.parametrize("arguments", [[], ["-m"], ["missing.py"]])
def test_nothing_to_run_is_a_usage_error(arguments, capfd):
    assert run(arguments, None) == 2
    assert capfd.readouterr().err


def test_a_notebook_is_refused(write, capfd):
    assert run([str(write("jobs.ipynb", "{}"))], None) == 2
    assert "cannot run a notebook" in capfd.readouterr().err


def test_a_child_that_is_left_behind_runs_on(program, write):
    child = write(
        "child.py",
        "import os, time\n"
        "print(input(), flush=True)\n"
        "while len(os.listdir('/proc/self/task')) > 1:  # until the probe has seen that qlint is gone\n"
        "    time.sleep(0.01)\n"
        "print('still here')\n",
    )
    path = program(f"subprocess.Popen([sys.executable, {str(child)!r}])")
    with subprocess.Popen([*QLINT, "--run", path], **PIPES) as job:
        assert job.wait() == 0
        assert job.communicate("qlint has ended\n") == ("qlint has ended\nstill here\n", "")


COUNTS_SIGNALS = """
    signals = {signal.SIGINT, signal.SIGTERM, signal.SIGUSR1}
    signal.pthread_sigmask(signal.SIG_BLOCK, signals)
    print("ready", flush=True)
    while (number := signal.sigwait(signals)) != signal.SIGUSR1:
        print("got", number.name, flush=True)
    print("done", signal.sigpending(), flush=True)
    sys.exit(5)
"""


@pytest.mark.parametrize("send", [os.kill, os.killpg])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_to_qlint_reaches_the_program_once(program, send, number):
    command = [*QLINT, "--run", program(COUNTS_SIGNALS)]
    with subprocess.Popen(command, start_new_session=True, **PIPES) as job:
        assert job.stdout.readline() == "ready\n"
        send(job.pid, number)
        assert job.stdout.readline() == f"got {number.name}\n"
        job.send_signal(signal.SIGUSR1)
        assert (job.communicate(), job.returncode) == (("done set()\n", ""), 5)


def test_ctrl_c_reaches_the_program_once(program):
    with Terminal("--run", program(COUNTS_SIGNALS)) as terminal:
        terminal.wait_for("ready")
        terminal.type("\x03")
        terminal.wait_for("got SIGINT")
        terminal.job.send_signal(signal.SIGUSR1)
        terminal.wait_for("done set()")
        assert (terminal.job.wait(), terminal.screen.count("got")) == (5, 1)


def test_the_program_can_prompt_on_the_terminal(program):
    path = program("import getpass\nprint(getpass.getpass('word? ')[::-1], os.tcgetpgrp(0) == os.getpgrp())")
    with Terminal("--run", path) as terminal:
        terminal.wait_for("word? ")
        terminal.type("secret\n")
        terminal.wait_for("terces True")
        assert terminal.job.wait() == 0
        assert "secret" not in terminal.screen


def test_a_hang_on_a_terminal_ends_orphans_and_restores_the_echo(program):
    import termios

    path = program("""
        import tty
        tty.setcbreak(0)
        if os.fork() == 0:
            if orphan := os.fork():
                print(f"<{orphan}>", flush=True)
                os._exit(0)
        queue.Queue().get()
    """)
    with Terminal("--run", path) as terminal:
        terminal.wait_for("is hung")
        assert terminal.job.wait() == 124
        assert termios.tcgetattr(terminal.device)[3] & termios.ECHO
        assert not is_running(int(terminal.screen.partition("<")[2].partition(">")[0]))


def test_a_hang_names_the_waiters_the_queue_and_the_finding(write, pool, run_qlint):
    result = run_qlint("--run", write("pool.py", pool))
    assert (result.returncode, result.stdout) == (124, "")
    assert result.stderr.startswith("qlint: the program is hung")
    assert "pool.py:7: thread Thread-" in result.stderr
    assert "wait in Queue.get() on `jobs` (0 queued, 1 unfinished)\n      job = jobs.get()" in result.stderr
    assert "pool.py:20: the main thread waits in Thread.join()" in result.stderr
    assert "This confirms:\n  pool.py:18:5: QL301 error" in result.stderr


def test_a_hang_does_not_confirm_a_finding_elsewhere(write, pool, run_qlint):
    source = pool.replace("\nmain()", "\nthreading.Event().wait()\nmain()")
    report = run_qlint("--run", write("pool.py", source)).stderr
    assert "No static finding" in report
    assert "QL301" not in report


@pytest.mark.parametrize(
    ("setting", "expected"), [('ignore = ["QL301"]', "QL301 error"), ("colour = 1", "Not analysed: pool.py")]
)
def test_configuration_does_not_hide_the_hang(write, pool, run_qlint, setting, expected):
    write("pyproject.toml", f"[tool.qlint]\n{setting}\n")
    result = run_qlint("--run", write("pool.py", pool))
    assert result.returncode == 124
    assert expected in result.stderr


def test_buffered_output_is_not_lost_in_a_hang(program, run_qlint):
    result = run_qlint("--run", program("print('so far')\nqueue.Queue().get()"))
    assert (result.returncode, result.stdout) == (124, "so far\n")


QUEUES = {
    "on `self.jobs[0]` (2 queued, 2 unfinished)": """
        class Pool:
            def run(self):
                self.jobs = [queue.LifoQueue(2)]
                for job in range(3):
                    self.jobs[0].put(job)
        Pool().run()
    """,
    "in SimpleQueue.get() on `jobs` (0 queued)": """
        jobs = queue.SimpleQueue()
        for job in iter(jobs.get, None):
            {}.get(job)
    """,
    "in Queue.get() on `inbox`": "inbox = queue.Queue()\ntake = inbox.get\ntake()",
    "task Task-1 waits in Queue.join() on `jobs` (1 queued, 1 unfinished)": """
        async def main():
            jobs = asyncio.Queue()
            jobs.put_nowait(1)
            await jobs.join()
        asyncio.run(main())
    """,
    "in Queue.get() on `words`": """
        async def stream(words):
            yield await words.get()
        async def main():
            return [word async for word in stream(asyncio.Queue())]
        asyncio.run(main())
    """,
    "in JoinableQueue.join() on `jobs`": "jobs = multiprocessing.JoinableQueue()\njobs.put(1)\njobs.join()",
    "in Queue.join() (1 queued, 1 unfinished)": """
        if __name__ == "__main__":
            manager = multiprocessing.Manager()
            jobs = manager.Queue()
            jobs.put(1)
            jobs.join()
    """,
    "in a write to a process queue's pipe": "jobs = multiprocessing.Queue()\njobs.put(bytes(2_000_000))",
}


@pytest.mark.parametrize("expected", QUEUES)
def test_the_queue_is_named_and_counted(report_on, expected):
    assert expected in report_on(QUEUES[expected])


DEATHS = {
    "program.py:2: thread parser died of ZeroDivisionError: division by zero": """
        threading.Thread(target=lambda: 1 / 0, name="parser").start()
        queue.Queue().get()
    """,
    "program.py:3: an executor's job died of KeyError: 1": """
        from concurrent.futures import ThreadPoolExecutor
        ThreadPoolExecutor().submit(lambda: {}[1])
        queue.Queue().get()
    """,
    "task dropped died of KeyError: 1\n  program.py:3: task held died of KeyError: 2": """
        async def fail(key):
            raise KeyError(key)
        async def main():
            asyncio.create_task(fail(1), name="dropped")
            held = asyncio.create_task(fail(2), name="held")
            await asyncio.Queue().get()
        asyncio.run(main())
    """,
    "task courier died of CancelledError": """
        async def main():
            courier = asyncio.create_task(asyncio.sleep(600), name="courier")
            courier.cancel()
            await asyncio.Queue().get()
        asyncio.run(main())
    """,
    "died of SIGKILL": """
        if __name__ == "__main__":
            multiprocessing.Process(target=signal.raise_signal, args=(signal.SIGKILL,)).start()
            multiprocessing.Queue().get()
    """,
    "thread QueueFeederThread dropped an item after TypeError": """
        jobs = multiprocessing.Queue()
        jobs.put(threading.Lock())
        jobs.get()
    """,
}


@pytest.mark.parametrize("expected", DEATHS)
def test_a_dead_worker_is_named_with_its_cause(report_on, expected):
    assert expected in report_on(DEATHS[expected])


def test_a_process_that_raised_is_reported_once(report_on):
    report = report_on("""
        if __name__ == "__main__":
            multiprocessing.Process(target=int, args=("x",), name="parser").start()
            multiprocessing.Queue().get()
    """)
    [death] = [line for line in report.splitlines() if "died of" in line]
    assert "process parser (pid" in death
    assert "ValueError" in death


def test_a_wait_in_an_installed_package_shows_the_programs_call(write, report_on):
    write("site-packages/library.py", "import queue\ndef fetch():\n    queue.Queue().get()\n")
    report = report_on("sys.path.append(os.path.abspath('site-packages'))\nimport library\nlibrary.fetch()")
    assert "site-packages/library.py:3: the main thread waits" in report
    assert "called from program.py:4" in report


def test_a_call_from_code_with_no_file_is_not_shown(report_on):
    report = report_on("def fetch():\n    queue.Queue().get()\nexec('fetch()')")
    assert "called from program.py:4\n" in report


def test_a_hang_confirms_a_lost_loan_whose_error_was_caught(report_on):
    report = report_on("""
        slots = threading.Semaphore(1)
        def read(name):
            slots.acquire()
            text = open(name).read()
            slots.release()
            return text
        for name in ["missing", "lost"]:
            try:
                read(name)
            except OSError:
                pass
        """)
    assert "QL208" in report.partition("This confirms:")[2]


def test_the_programs_text_stays_text(report_on):
    report = report_on("""
        threading.Thread(target=queue.Queue().get, name="\\x1b[2J").start()
        queue.Queue().get()  # \x1b[31m
    """)
    assert "\\x1b[2J" in report
    assert "\\x1b[31m" in report
    assert "\x1b" not in report


# Beside each, a thread waits for good on a queue.
CAN_GO_ON = {
    "slow": "while True: pass",
    "sleeping": "time.sleep(600)",
    "input": "input()",
    "socket": "ours, theirs = socket.socketpair()\nours.recv(1)",
    "signal": "signal.signal(signal.SIGUSR1, lambda *_: jobs.put(1))\nthreading.Event().wait()",
}


@pytest.mark.parametrize("name", CAN_GO_ON)
def test_a_program_that_can_go_on_times_out_and_is_not_hung(program, name):
    path = program("jobs = queue.Queue()\nthreading.Thread(target=jobs.get).start()\n" + CAN_GO_ON[name])
    with subprocess.Popen([*QLINT, "--timeout", "1.5", "--run", path], **PIPES) as job:
        report = job.stderr.read()
    assert job.returncode == 124
    assert report.startswith("qlint: timeout")
    assert "hung" not in report
    assert "the main thread" in report


def test_without_proc_it_says_what_it_cannot_tell(program, monkeypatch, capfd):
    monkeypatch.setattr(kernel, "is_available", lambda: False)
    assert run([program("pass")], None) == 0
    assert "only at --timeout" in capfd.readouterr().err
    assert run([program("queue.Queue().get()")], 3) == 124
    assert "looks hung, but without /proc" in capfd.readouterr().err

"""What the watcher calls a hang, what it does not, and what it leaves behind."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from textwrap import dedent

import pytest

from qlint.runtime import kernel
from qlint.runtime.watch import watch

needs_proc = pytest.mark.skipif(not kernel.is_available(), reason="needs /proc")
IMPORTS = "import asyncio, multiprocessing, os, queue, signal, socket, subprocess, sys, threading, time\n"


@pytest.fixture(autouse=True)
def own_temporary_folder(monkeypatch):
    # A killed program leaves its files. tmp_path is too long to hold multiprocessing's sockets.
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("TMPDIR", folder)
        yield


@pytest.fixture
def write(tmp_path):
    def write(source):
        path = tmp_path / "program.py"
        path.write_text(IMPORTS + dedent(source), encoding="utf-8")
        return str(path)

    return write


def marked_lines(path):
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    return {number for number, line in enumerate(lines, 1) if line.endswith("# here")}


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


HANGS = {
    "event": "threading.Event().wait()  # here",
    "get with 5 as its block argument": "queue.Queue().get(5)  # here",
    "full queue": "q = queue.Queue(1)\nq.put(1)\nq.put(2)  # here",
    "simple queue": "é = queue.SimpleQueue()\nprint('é', é.get())  # here",
    "simple queue in iter": "q = queue.SimpleQueue()\nfor item in iter(q.get, None):  # here\n    pass",
    "simple queue subclass on self": """
        class Jobs(queue.SimpleQueue): pass
        class Pool:
            __slots__ = ("jobs",)
            def run(self):
                self.jobs = Jobs()
                self.jobs.get(block=True, timeout=None)  # here
        Pool().run()
    """,
    "lock": "lock = threading.Lock()\nlock.acquire()\nlock.acquire()  # here",
    "with lock": "lock = threading.Lock()\nwith lock:\n    with lock:  # here\n        pass",
    "thread pool": """
        from concurrent.futures import ThreadPoolExecutor
        def job():
            queue.Queue().get()  # here
        pool = ThreadPoolExecutor(2)
        pool.submit(int).result()
        pool.submit(job).result()  # here
    """,
    "process pool": """
        from concurrent.futures import ProcessPoolExecutor
        def job():
            queue.Queue().get()  # here
        if __name__ == "__main__":
            ProcessPoolExecutor(2).submit(job).result()  # here
    """,
    "multiprocessing pool": """
        def job():
            queue.Queue().get()  # here
        if __name__ == "__main__":
            multiprocessing.Pool(2).apply(job)  # here
    """,
    "manager queue": """
        if __name__ == "__main__":
            manager = multiprocessing.Manager()
            manager.Queue().get()  # here
    """,
    "join before drain": """
        def produce(results):
            results.put(bytes(1_000_000))
        if __name__ == "__main__":
            results = multiprocessing.Queue()
            process = multiprocessing.Process(target=produce, args=(results,))
            process.start()
            process.join()  # here
    """,
    "blocked event loop": """
        async def produce(jobs):
            jobs.put(1)
        async def main():
            jobs = queue.Queue()
            task = asyncio.create_task(produce(jobs))
            jobs.get()  # here
        asyncio.run(main())
    """,
    "task in a nested await": """
        async def take(jobs):
            await jobs.get()  # here
        async def main():
            await take(asyncio.Queue())
        asyncio.run(main())
    """,
    "loop with a callback that did not wake it": """
        def add_callback(loop, main_thread):
            while sys._current_frames()[main_thread].f_code.co_name != "select":
                time.sleep(0.01)
            loop.call_soon(print)
        async def main():
            arguments = (asyncio.get_running_loop(), threading.get_ident())
            threading.Thread(target=add_callback, args=arguments).start()
            await asyncio.Queue().get()  # here
        asyncio.run(main())
    """,
}

# None of these ends during the test, and each could still go on.
NOT_HANGS = {
    "sleep": "time.sleep(600)",
    "busy": "while True: pass",
    "timed get": "queue.Queue().get(timeout=600)",
    "timed simple get": "q = queue.SimpleQueue()\nq.get(True, 600)",
    "computed timeout": "q = queue.SimpleQueue()\nq.get(timeout=60 * 10)",
    "unpacked timeout": "q = queue.SimpleQueue()\nq.get(**{'timeout': 600})",
    "timed lock": "lock = threading.Lock()\nlock.acquire()\nlock.acquire(timeout=600)",
    "spinning on a lock": "lock = threading.Lock()\nlock.acquire()\nwhile not lock.acquire(False): pass",
    "timed process get": "multiprocessing.Queue().get(timeout=600)",
    "timed join": """
        thread = threading.Thread(target=threading.Event().wait)
        thread.start()
        thread.join(600)
    """,
    "slow producer": "q = queue.Queue()\nthreading.Timer(600, q.put, [1]).start()\nq.get()",
    "slow child": """
        if __name__ == "__main__":
            process = multiprocessing.Process(target=time.sleep, args=(600,))
            process.start()
            process.join()
    """,
    "slow child in its own session": "subprocess.run(['sleep', '600'], start_new_session=True)",
    "child whose main thread has ended first": """
        child = "import ctypes, threading, time; threading.Timer(600, print).start()"
        subprocess.run([sys.executable, "-I", "-c", f"{child}; ctypes.CDLL(None).pthread_exit(None)"])
    """,
    "ping-pong": """
        ping, pong = queue.SimpleQueue(), queue.Queue()
        def echo():
            while True:
                pong.put(ping.get())
        threading.Thread(target=echo).start()
        while True:
            ping.put(1)
            pong.get()
    """,
    "input": "reader, writer = os.pipe()\nos.read(reader, 1)",
    "socket": "ours, theirs = socket.socketpair()\nours.recv(1)",
    "alarm": "signal.alarm(600)\nqueue.Queue().get()",
    "sleeping task": "asyncio.run(asyncio.sleep(600))",
    "task on a socket": """
        async def main():
            ours, theirs = socket.socketpair()
            reader, writer = await asyncio.open_connection(sock=ours)
            await reader.read()
        asyncio.run(main())
    """,
}


@needs_proc
@pytest.mark.parametrize("name", HANGS)
def test_a_hang_is_found_at_its_lines(write, name):
    path = write(HANGS[name])
    outcome = watch([path], timeout=20)
    assert outcome.ending == "hung"
    assert {stack.line for stack in outcome.stacks if stack.call} >= marked_lines(path) != set()


@needs_proc
@pytest.mark.parametrize("name", NOT_HANGS)
def test_a_program_that_can_go_on_is_not_hung(write, name):
    outcome = watch([write(NOT_HANGS[name])], timeout=0.5)
    assert (outcome.ending, outcome.failures) == ("timed out", ())


@needs_proc
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_hung_child_is_seen_and_ended_under_each_start_method(write, method):
    path = write(f"""
        def worker(jobs, started):
            started.set()
            jobs.get()  # here
        if __name__ == "__main__":
            multiprocessing.set_start_method({method!r})
            jobs, started = multiprocessing.Queue(), multiprocessing.Event()
            multiprocessing.Process(target=worker, args=(jobs, started)).start()
            started.wait()
    """)
    outcome = watch([path], timeout=20)
    assert outcome.ending == "hung"
    [child] = [stack for stack in outcome.stacks if stack.pid != outcome.pid]
    assert ({child.line}, child.call) == (marked_lines(path), "Queue.get")
    assert any(stack.is_exiting for stack in outcome.stacks if stack.pid == outcome.pid)
    assert not is_running(child.pid)
    assert kernel.processes_of(outcome.pid) == set()


def test_a_probe_announces_itself_without_an_import_that_a_fork_could_cut_in_half(write, tmp_path):
    path = write(f"""
        from qlint.runtime.probe.mailbox import Mailbox
        from qlint.runtime.probe.records import Sample
        before = set(sys.modules)
        Mailbox({str(tmp_path)!r}).post_sample(Sample(0, 1))
        print(set(sys.modules) - before)
    """)
    assert subprocess.check_output([sys.executable, path], text=True) == "set()\n"


@needs_proc
@pytest.mark.parametrize("has_proc", [True, False])
def test_a_child_that_outlives_its_parent_and_ignores_sigterm_is_ended(
    write, tmp_path, monkeypatch, has_proc
):
    monkeypatch.setattr(kernel, "is_available", lambda: has_proc)
    path = write("""
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        print(subprocess.Popen(["sleep", "600"]).pid)
    """)
    with open(tmp_path / "output", "wb") as output:
        assert watch([path], output=output).status == 0
    assert not is_running(int((tmp_path / "output").read_text()))


@needs_proc
def test_a_program_ends_when_its_watcher_is_killed(write, tmp_path):
    path = write("print(os.getpid(), flush=True)\ntime.sleep(600)")
    command = [sys.executable, "-c", f"from qlint.runtime.watch import watch; watch([{path!r}])"]
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as watcher:
        pid = int(watcher.stdout.readline())
        watcher.kill()
    while is_running(pid):  # pytest-timeout fails the test if this lasts
        time.sleep(0.01)
    assert not is_running(pid)


def test_the_program_keeps_its_arguments_streams_status_and_site(write, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "sitecustomize.py").write_text("print('own site')")
    (tmp_path / "input").write_text("typed")
    path = write("print(__name__, sys.argv[1:], input(), threading.active_count())\nsys.exit(7)")
    with open(tmp_path / "input", "rb") as stdin, open(tmp_path / "output", "wb") as output:
        environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
        outcome = watch([path, "-x", "a b"], stdin=stdin, output=output, environment=environment)
    assert (outcome.ending, outcome.status, outcome.failures) == ("exited", 7, ())
    assert (tmp_path / "output").read_text() == "own site\n__main__ ['-x', 'a b'] typed 1\n"


def test_uncaught_exceptions_are_recorded_and_still_printed(write, tmp_path):
    path = write("""
        def fail(kind):
            raise kind("boom")  # here
        if __name__ == "__main__":
            for start, kind in [(multiprocessing.Process, OSError), (threading.Thread, ValueError)]:
                worker = start(target=fail, args=(kind,))
                worker.start()
                worker.join()
            fail(TypeError)
    """)
    with open(tmp_path / "output", "wb") as output:
        outcome = watch([path], output=output)
    assert sorted(failure.exception for failure in outcome.failures) == ["OSError", "TypeError", "ValueError"]
    assert {failure.line for failure in outcome.failures} == marked_lines(path)
    assert (tmp_path / "output").read_text().count("Error: boom") == 3

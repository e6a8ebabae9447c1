"""Deadlocks beside code that still runs, their causes, and the healthy programs that look like them."""

import json
import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from qlint.runtime import kernel
from qlint.runtime.watch import watch

pytestmark = pytest.mark.skipif(not kernel.is_available(), reason="needs /proc")

HANGS = sorted((Path(__file__).parent / "hangs").glob("*.bug.py"))
IMPORTS = (
    "import asyncio, logging.handlers, multiprocessing, os, queue, signal, socket, sys, threading, time\n"
)
HELPERS = """
def start(target, *args, daemon=True):
    thread = threading.Thread(target=target, args=args, daemon=daemon)
    thread.start()
    return thread

def beat():
    while True:
        time.sleep(0.05)

jobs = queue.Queue()
"""
LATER = 600  # seconds, so that nothing here is ever released


@pytest.fixture
def program(write):
    return lambda source: str(write("program.py", IMPORTS + HELPERS + dedent(source)))


@pytest.mark.parametrize("path", HANGS, ids=lambda path: path.name)
def test_the_waits_and_their_cause_are_named(write, run_qlint, path):
    text = path.read_text()
    result = run_qlint("--timeout", "60", "--run", write("main.py", text))
    marked = {
        number for number, line in enumerate(text.splitlines(), 1) if re.search("# (waits|cause)", line)
    }
    report = result.stderr.partition("qlint: the program is hung")[2].partition("This confirms")[0]
    assert marked <= set(map(int, re.findall(r"main\.py:(\d+)", report)))


HUNG = {
    "a heartbeat": "start(beat)\njobs.get()",
    "a heartbeat that reads the size": """
        start(lambda: [time.sleep(0.05) for _ in iter(jobs.qsize, -1)])
        jobs.get()
    """,
    "a handler that sets a flag": """
        stop = []
        signal.signal(signal.SIGTERM, lambda *_: stop.append(1))
        jobs.get()
    """,
    "locks, and a handler that exits": """
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        first, second = threading.Lock(), threading.Lock()
        with first, second, first:
            pass
    """,
    "a task beside a heartbeat": """
        async def pulse():
            while True:
                await asyncio.sleep(0.05)
        async def main():
            heart = asyncio.create_task(pulse())
            await asyncio.gather(asyncio.Queue().get(), asyncio.Queue().get())
        asyncio.run(main())
    """,
    "a child, and a heartbeat in its parent": """
        if __name__ == "__main__":
            start(beat)
            results = multiprocessing.Queue()
            child = multiprocessing.Process(target=results.get)
            child.start()
            child.join()
    """,
    "a heartbeat whose class says that it is a daemon": """
        class Beat(threading.Thread):
            daemon = True
        Beat(target=beat).start()
        start(jobs.get, daemon=False)
    """,
    "a heartbeat that logs, and an unrelated finaliser": """
        import tempfile
        folder = tempfile.TemporaryDirectory(dir=".")
        start(lambda: [time.sleep(0.05) for _ in iter(lambda: logging.info("alive"), 1)])
        jobs.get()
    """,
    "a handler for Ctrl-C far up": """
        def main():
            jobs.get()
        try:
            main()
        except KeyboardInterrupt:
            pass
    """,
}


@pytest.mark.parametrize("name", HUNG)
def test_what_still_runs_does_not_hide_a_hang(program, name):
    assert watch([program(HUNG[name])], timeout=30).ending == "hung"


def later(body):
    return f"def act():\n    time.sleep({LATER})\n    {body}\nstart(act)\n"


HEALTHY = {
    "a put through a method": "class Box:\n    def send(self): self.inner.put(1)\n"
    + "box = Box()\nbox.inner = jobs\n"
    + later("box.send()")
    + "jobs.get()",
    "a put by a computed name": later("getattr(jobs, 'p' + 'ut')(1)") + "jobs.get()",
    "a put through a table": "table = {'a': [jobs.put]}\n" + later("table['a'][0](1)") + "jobs.get()",
    "a put by logging": "logging.getLogger('a').addHandler(logging.handlers.QueueHandler(jobs))\n"
    + later("logging.getLogger('a').error('x')")
    + "jobs.get()",
    "a put by a worker that is woken first": "first = queue.Queue()\nstart(lambda: jobs.put(first.get()))\n"
    + later("first.put(1)")
    + "jobs.get()",
    "a put by a job that is sent later": "todo = queue.Queue()\nstart(lambda: todo.get()())\n"
    + later("todo.put(lambda: jobs.put(1))")
    + "jobs.get()",
    "a put by a generator": "def steps():\n    yield jobs.put(1)\npending = steps()\n"
    + later("next(pending)")
    + "jobs.get()",
    **{
        f"a bound method of a {kind}": f"gate = threading.{kind}\n{prepare}\n"
        + f"start(lambda act: (time.sleep({LATER}), act()), gate.{method})\ngate.{wait}()"
        for kind, prepare, method, wait in [
            ("Lock()", "gate.acquire()", "release", "acquire"),
            ("Semaphore(0)", "", "release", "acquire"),
            ("Barrier(2)", "", "abort", "wait"),
        ]
    },
    "a bound release of a lock that a `with` holds": "lock = threading.Lock()\n"
    + f"start(lambda act: (time.sleep({LATER}), act()), lock.release)\nwith lock, lock: pass",
    "a put by a process pool's callback": f"""
        from concurrent.futures import ProcessPoolExecutor
        if __name__ == "__main__":
            pool = ProcessPoolExecutor(1)
            pool.submit(time.sleep, {LATER}).add_done_callback(jobs.put)
            jobs.get()
    """,
    "a put by a thread pool's callback": f"""
        from concurrent.futures import ThreadPoolExecutor
        ThreadPoolExecutor(1).submit(time.sleep, {LATER}).add_done_callback(jobs.put)
        jobs.get()
    """,
    "a put by a Pool's callback": f"""
        if __name__ == "__main__":
            pool = multiprocessing.Pool(1)
            pool.apply_async(time.sleep, [{LATER}], callback=jobs.put)
            jobs.get()
    """,
    "a put by a finaliser": "import weakref\nclass Box: pass\nboxes = [Box()]\nboxes[0].inner = Box()\n"
    + "weakref.finalize(boxes[0].inner, jobs.put, 1)\n"
    + later("boxes.clear()")
    + "jobs.get()",
    "a put by a weak reference": "import weakref\nboxes = [set()]\nweak = weakref.ref(boxes[0], jobs.put)\n"
    + later("boxes.clear()")
    + "jobs.get()",
    "a put by the exception hook": "threading.excepthook = jobs.put\n" + later("1 / 0") + "jobs.get()",
    "a put by a patched function": "os.getcwd = lambda: jobs.put(1)\n" + later("os.getcwd()") + "jobs.get()",
    "a put by a mock": "from unittest import mock\nmock.patch('os.nice', side_effect=jobs.put).start()\n"
    + later("os.nice(0)")
    + "jobs.get()",
    "a put through the list of threads": "threading.current_thread().inbox = jobs\n"
    + later("threading.enumerate()[0].inbox.put(1)")
    + "jobs.get()",
    "a put by a queue's subclass": "class Tee(queue.Queue):\n    def _put(self, item): jobs.put(item)\n"
    + "send = Tee().put\n"
    + later("send(1)")
    + "jobs.get()",
    "a put by a server's handler": """
        import socketserver
        class Handler(socketserver.BaseRequestHandler):
            def handle(self): jobs.put(1)
        start(socketserver.TCPServer(("127.0.0.1", 0), Handler).serve_forever)
        jobs.get()
    """,
    "a put by a callback of another thread's loop": f"""
        loop = asyncio.new_event_loop()
        start(loop.run_forever)
        asyncio.run_coroutine_threadsafe(asyncio.sleep({LATER}), loop).add_done_callback(jobs.put)
        jobs.get()
    """,
    "a put through a context variable": "import contextvars\nreply = contextvars.ContextVar('reply')\n"
    + f"def act():\n    time.sleep({LATER})\n    reply.get().put(1)\n"
    + "reply.set(jobs)\nstart(contextvars.copy_context().run, act)\njobs.get()",
    "a put through a weak proxy": "import weakref\nproxy = weakref.proxy(jobs)\n"
    + later("proxy.put(1)")
    + "jobs.get()",
    "a put through a weak set": "import weakref\nlisteners = weakref.WeakSet([jobs])\n"
    + later("[each.put(1) for each in listeners]")
    + "jobs.get()",
    "a put through a weak method": "import weakref\nsend = weakref.WeakMethod(jobs.put)\n"
    + later("send()(1)")
    + "jobs.get()",
    "a put by a thread that is started later": "helper = threading.Thread(target=jobs.put, args=[1])\n"
    + later("helper.start()")
    + "jobs.get()",
    "a put by what an iterator holds": "steps = map(jobs.put, [1])\n" + later("next(steps)") + "jobs.get()",
    "a put by a loop's variable": f"""
        def act(listeners):
            for each in listeners.pop():
                time.sleep({LATER})
                each and each.put(1)
        start(act, [[None, jobs]])
        jobs.get()
    """,
    "a put whose argument is still being worked out": f"""
        def act(pending):
            pending.pop().put(time.sleep({LATER}))
        start(act, [jobs])
        jobs.get()
    """,
    "a put by the exit of a `with`": f"""
        class Reply:
            def __enter__(self): pass
            def __exit__(self, *_): jobs.put(1)
        def act(replies):
            with replies.pop():
                time.sleep({LATER})
        start(act, [Reply()])
        jobs.get()
    """,
    "a release by the end of a context manager": f"""
        import contextlib
        @contextlib.contextmanager
        def paused():
            gate = threading.Semaphore(0)
            start(lambda gate: gate.acquire(), gate)
            yield
            gate.release()
        with paused():
            time.sleep({LATER})
    """,
    "a put by the exit of a task's `with`": f"""
        class Reply:
            def __init__(self, replies): self.replies = replies
            def __enter__(self): pass
            def __exit__(self, *_): self.replies.put_nowait(1)
        async def answer(pending):
            with pending.pop():
                await asyncio.sleep({LATER})
        async def main():
            replies = asyncio.Queue()
            task = asyncio.create_task(answer([Reply(replies)]))
            await replies.get()
        asyncio.run(main())
    """,
    "a slow holder": f"""
        locks, is_held = [threading.Lock()], threading.Event()
        lock = locks[0]
        def hold():
            with locks.pop():
                is_held.set()
                time.sleep({LATER})
        start(hold)
        is_held.wait()
        lock.acquire()
    """,
    "a main thread that only stays alive": "start(beat)\nthreading.Event().wait()",
    "a wait for Ctrl-C": "try:\n    threading.Event().wait()\nexcept KeyboardInterrupt:\n    pass",
    "a loop that waits for Ctrl-C": """
        async def main():
            await asyncio.Future()
        try:
            asyncio.run(main())
        except KeyboardInterrupt:
            pass
    """,
    "a loop that waits for a signal": """
        async def main():
            stop = asyncio.Event()
            asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, stop.set)
            await stop.wait()
        asyncio.run(main())
    """,
    "a task that puts later": f"""
        async def main():
            replies = asyncio.Queue()
            async def answer():
                await asyncio.sleep({LATER})
                replies.put_nowait(1)
            task = asyncio.create_task(answer())
            await replies.get()
        asyncio.run(main())
    """,
    "a task under a timeout": f"asyncio.run(asyncio.wait_for(asyncio.Queue().get(), {LATER}))",
    "a task that awaits a thread": f"asyncio.run(asyncio.to_thread(time.sleep, {LATER}))",
    "a slow job": f"""
        from concurrent.futures import ThreadPoolExecutor, wait
        pool = ThreadPoolExecutor(1)
        pool.submit(time.sleep, {LATER})
        wait([pool.submit(int)])
    """,
    "an idle worker beside a service": "start(jobs.get, daemon=False)\nstart(beat, daemon=False)",
}


@pytest.mark.parametrize("name", HEALTHY)
def test_a_healthy_program_is_neither_ended_nor_reported(program, name):
    reports = []
    outcome = watch([program(HEALTHY[name])], timeout=1.5, on_partial_hang=reports.append)
    assert (outcome.ending, outcome.failures, reports) == ("timed out", (), [])


def test_a_look_keeps_none_of_the_programs_objects_alive(program):
    path = program("""
        import gc, weakref
        gc.disable()
        class Box:
            def method(self): pass
        def main():
            box, kept = Box(), 1
            weak = weakref.ref(box)
            time.sleep(1.2)
            del box
            assert weak() is None
            names = locals()
            time.sleep(1.2)
            assert names["kept"] == kept
        main()
    """)
    assert watch([path], timeout=30).status == 0


def test_a_pools_first_job_is_not_kept_alive(program):
    path = program("""
        import weakref
        from concurrent.futures import ThreadPoolExecutor
        def job():
            local = set()
            return weakref.ref(local)
        pool = ThreadPoolExecutor(1)
        weak = pool.submit(job).result()
        pool.submit(int).result()
        assert weak() is None
    """)
    assert watch([path], timeout=30).status == 0


def test_a_worker_returns_quietly_whatever_it_holds(program, run_qlint):
    path = program("""
        class Unhashable(type):
            __hash__ = None
        for held in (asyncio.Future(loop=asyncio.new_event_loop()), Unhashable("Odd", (), {})()):
            start(lambda held: None, held).join()
    """)
    result = run_qlint("--run", path)
    assert (result.returncode, result.stderr) == (0, "")


def test_a_wait_that_a_signal_could_end_is_reported_and_left(program, run_qlint):
    path = program("signal.signal(signal.SIGTERM, lambda *_: sys.exit())\nthreading.Semaphore(0).acquire()")
    assert "left running, since a signal could end" in run_qlint("--timeout", "4", "--run", path).stderr


def test_a_wait_is_named_as_the_user_knows_it(program, run_qlint):
    path = program(
        "async def main(lock):\n    async with lock, lock: pass\nasyncio.run(main(asyncio.Lock()))"
    )
    assert "waits in Lock.__aenter__()" in run_qlint("--timeout", "30", "--run", path).stderr


def test_a_program_with_a_watchdog_of_its_own_is_left_to_it(program):
    assert watch([program(later("os._exit(3)") + "jobs.get()")], timeout=1.5).ending == "timed out"


def test_a_client_of_another_programs_manager_is_not_hung(program, write, tmp_path):
    manager = """
        from multiprocessing.managers import BaseManager
        BaseManager.register("jobs", lambda: jobs)
        manager = BaseManager(("127.0.0.1", int(sys.argv[1])), authkey=b"key")
    """
    serving = "server = manager.get_server()\nprint(server.address[1], flush=True)\nserver.serve_forever()"
    server = write("server.py", IMPORTS + HELPERS + dedent(manager) + serving)
    with subprocess.Popen([sys.executable, server, "0"], stdout=subprocess.PIPE, text=True) as other:
        try:
            client = program(dedent(manager) + "manager.connect()\nmanager.jobs().get()")
            outcome = watch([client, other.stdout.readline().strip()], timeout=2)
        finally:
            other.kill()
    assert (outcome.ending, outcome.failures) == ("timed out", ())


def test_a_stuck_group_is_reported_once_while_the_rest_serves(program):
    path = program("""
        lock = threading.Lock()
        def twice():
            with lock, lock:
                pass
        start(twice)
        print(input())
    """)
    command = [sys.executable, "-m", "qlint", "--run", path]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as job:
        assert "part of the program is deadlocked" in job.stderr.readline()
        job.stdin.write("served\n")
        job.stdin.close()
        output, rest = job.stdout.read(), job.stderr.read()
    assert (job.returncode, output) == (0, "served\n")
    assert "it already holds the lock itself" in rest
    assert "deadlocked" not in rest


SKIPS_OR_RAISES = """
    def work():
        while True:
            name = jobs.get()
            if not name:
                continue
            open(name).close()
            jobs.task_done()
    start(work)
    jobs.put(sys.argv[1])
    jobs.join()
"""


@pytest.mark.parametrize(("item", "code"), [("", "QL202"), ("missing", "QL201")])
def test_only_the_finding_that_matches_what_happened_is_confirmed(program, run_qlint, item, code):
    report = run_qlint("--run", program(SKIPS_OR_RAISES), item).stderr
    assert re.findall(r"(QL\d+) \w+:", report) == [code]


@pytest.mark.parametrize("name", ["token", "signal", "json", "queue", "select"])
def test_the_program_gets_its_own_modules(write, run_qlint, run_command, name):
    write(f"app/{name}.py", "WHOSE = 'mine'")
    path = write("app/main.py", f"import {name}\nprint(getattr({name}, 'WHOSE', 'built in'))")
    assert run_qlint("--run", path).stdout == run_command(sys.executable, path).stdout != ""


def test_an_old_python_is_left_alone(write, run_command):
    from qlint.runtime import watch as watching

    pretend = (
        "import sys, runpy; sys.version_info = (3, 9); runpy.run_path(sys.argv[1], run_name='sitecustomize')"
    )
    startup = Path(watching.__file__).with_name("startup") / "sitecustomize.py"
    check = "; print(len(sys._current_frames()), len(sys.meta_path))"
    environment = {"QLINT_PROBE_FOLDER": ".", "QLINT_PROBE_WATCHER": "1"}
    result = run_command(sys.executable, "-S", "-c", pretend + check, startup, env=environment)
    assert (result.stdout, result.stderr) == ("1 3\n", "")


def test_an_orphan_in_a_new_session_is_ended_at_the_timeout(program, run_qlint):
    path = program("""
        import subprocess
        subprocess.run(["sh", "-c", "sleep 600 >/dev/null 2>&1 & echo $!"], start_new_session=True)
        time.sleep(600)
    """)
    pid = int(run_qlint("--timeout", "2", "--run", path).stdout)
    assert pid not in kernel.processes_of(pid)


def test_another_python_needs_no_qlint(program, run_qlint, run_command, tmp_path):
    run_command(sys.executable, "-m", "venv", "--without-pip", "bare")
    python = tmp_path / "bare" / "bin" / "python"
    result = run_qlint("--python", python, "--run", program("print(sys.prefix)\njobs.get()"))
    assert (result.returncode, result.stdout) == (124, f"{tmp_path / 'bare'}\n")
    assert "waits in Queue.get() on `jobs`" in result.stderr


@pytest.mark.parametrize("python", ["missing", "false"])
def test_a_python_that_will_not_do_is_refused(program, run_qlint, python):
    result = run_qlint("--python", python, "--run", program("pass"))
    assert result.returncode == 2
    assert result.stderr.startswith(f"qlint: --python: {python} is not")


@pytest.mark.parametrize(("most", "status", "last"), [(2, 0, "no hang in 2 runs"), (9, 124, "run 3 of 9")])
def test_a_flaky_program_is_run_until_it_hangs(program, run_qlint, most, status, last):
    path = program("open('runs', 'a').write('.')\nif os.path.getsize('runs') == 3:\n    jobs.get()")
    result = run_qlint("--repeat", str(most), "--run", path)
    assert result.returncode == status
    assert result.stderr.endswith(f"{last}\n")


def test_the_report_as_data_has_standard_output_to_itself(program, run_qlint):
    result = run_qlint("--format", "json", "--run", program("print('noise')\n" + dedent(SKIPS_OR_RAISES)), "")
    report = json.loads(result.stdout)
    [main] = [stack for stack in report["stacks"] if stack["call"] == "Queue.join"]
    assert (report["ending"], result.stderr) == ("hung", "noise\n")
    assert main["queue"] == {"name": "jobs", "queued": 0, "unfinished": 1}
    assert "never acknowledged" in main["causes"][0]["message"]
    assert [finding["code"] for finding in report["findings"]] == ["QL202"]

"""Fixtures for tests that use qlint from the outside."""

import os
import subprocess
import sys

import pytest

POOL = """\
import queue
import threading


def work(jobs):
    while True:
        job = jobs.get()
        if job is None:
            break
        print(job)


def main():
    jobs = queue.Queue(maxsize=8)
    workers = [threading.Thread(target=work, args=(jobs,)) for _ in range(4)]
    for worker in workers:
        worker.start()
    jobs.put(None)
    for worker in workers:
        worker.join()


main()
"""


@pytest.fixture
def pool():
    """A program whose one finding is a QL301 error at `jobs.put(None)`: line 18, columns 5 to 19."""
    return POOL


@pytest.fixture
def write(tmp_path):
    """Write text or bytes to a file in the scratch folder."""

    def write(name, content=""):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def run_command(tmp_path):
    """Run a program, by default in the scratch folder."""

    def run_command(*command, stdin="", env=None, cwd=tmp_path):
        # Under a git hook, GIT_DIR and the like would point git at the real repository.
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        environment = {**inherited, "PYTHONUTF8": "1", **(env or {})}
        return subprocess.run(
            command, input=stdin, cwd=cwd, env=environment, capture_output=True, encoding="utf-8"
        )

    return run_command


@pytest.fixture
def run_qlint(run_command):
    return lambda *arguments, **options: run_command(sys.executable, "-m", "qlint", *arguments, **options)

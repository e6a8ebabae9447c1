"""Fixtures for tests that use qlint from the outside."""

import json
import os
import signal
import subprocess
import sys

import pytest

pytest_plugins = ["pytester"]

# A shell's background job ignores Ctrl-C, and the programs that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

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
def inbox():
    """A module whose one finding is a QL401 warning at `queue.Queue()`: line 3, columns 8 to 21."""
    return "import queue\n\njobs = queue.Queue()\n\n\ndef submit(job):\n    jobs.put(job)\n"


@pytest.fixture
def notebook():
    """The JSON of a notebook. A cell is Python source, or a pair of its type and source."""

    def notebook(*cells, language="python"):
        pairs = [("code", cell) if isinstance(cell, str) else cell for cell in cells]
        stored = [
            {"cell_type": kind, "metadata": {}, "source": source.splitlines(keepends=True)}
            for kind, source in pairs
        ]
        metadata = {"kernelspec": {"language": language}}
        return json.dumps({"cells": stored, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4})

    return notebook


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


@pytest.fixture
def findings(run_qlint):
    """The JSON findings of a run that analyses every file."""

    def findings(*arguments, **options):
        result = run_qlint("--format", "json", *arguments, **options)
        assert result.returncode in (0, 1), result.stderr
        assert "Traceback" not in result.stderr
        return json.loads(result.stdout)

    return findings


@pytest.fixture
def flagged(findings):
    """The path of each finding."""
    return lambda *arguments, **options: [finding["path"] for finding in findings(*arguments, **options)]

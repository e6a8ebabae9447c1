"""Which work in a package can credibly raise, however its receiver came to be there."""

import textwrap

import pytest
from linting import lint_files

HEAD = "import asyncio, httpx, numpy, queue, requests, socket, sqlite3, subprocess, threading\n"

THREAD = """
    class Sender:
        def __init__(self, given):
            self._jobs, self._given = queue.Queue(9), given
            self._link = {link}
            threading.Thread(target=self._run, daemon=True).start()

        def attach(self, link):
            self._link = link

        def send(self, job):
            self._jobs.put(job)
            self._jobs.join()

        def _run(self):
            while True:
                job = self._jobs.get()
                {work}
                self._jobs.task_done()
    """

TASK = """
    class Sender:
        def __init__(self, link):
            self._jobs, self._link = asyncio.Queue(9), link
            self._task = asyncio.create_task(self._run())

        async def send(self, job):
            await self._jobs.put(job)
            await self._jobs.join()

        async def _run(self):
            while True:
                job = await self._jobs.get()
                {work}
                self._jobs.task_done()
    """


def codes(folder, program):
    files = {"app/__init__.py": "", "app/main.py": HEAD + textwrap.dedent(program)}
    return {finding.code for finding in lint_files(folder, files)}


@pytest.mark.parametrize(
    ("link", "work"),
    [
        ("None", "self._link.sendall(job)"),
        ("False", "self._link.publish(job)"),
        ("None", "self._link(job)"),
        ("requests.Session()", "self._link.get(job)"),
        ("httpx.Client()", "self._link.get(job).json()"),
        ("given", "self._link.get(job, timeout=3)"),
        ("given", "getattr(self._link, job.kind)(job)"),
        ("given", "(self._link / job).open()"),
        ("given", "numpy.load(job)"),
        ("given", "subprocess.Popen(job)"),
        ("given", "sqlite3.connect(job)"),
    ],
)
def test_work_that_can_fail(tmp_path, link, work):
    assert codes(tmp_path, THREAD.format(link=link, work=work)) == {"QL201"}


@pytest.mark.parametrize(
    ("link", "work"),
    [
        ("''", "self._link.upper()"),
        ("None", "self._link.info('sent %s', job)"),
        ("given", "self._link.get(job)"),
        ("given", "self._link.get(job, default=3)"),
        ("requests.Session()", "self._link.headers.get(job)"),
        ("given", "getattr(self._link, job.kind)"),
        ("given", "numpy.zeros(job)"),
        ("given", "sqlite3.connect(':memory:')"),
    ],
)
def test_work_that_is_only_bookkeeping(tmp_path, link, work):
    assert codes(tmp_path, THREAD.format(link=link, work=work)) == set()


@pytest.mark.parametrize(
    ("work", "expected"),
    [
        ("await self._link.get(job)", {"QL201"}),
        ("await self._link.set(job, 1)", {"QL201"}),
        ("async with self._link.get(job) as reply: print(reply)", {"QL201"}),
        ("await job", {"QL201"}),
        ("self._link.get(job)", set()),
        ("async with self._link.get(job): print(job)", set()),
    ],
)
def test_what_is_awaited_is_no_lookup(tmp_path, work, expected):
    assert codes(tmp_path, TASK.format(work=work)) == expected


@pytest.mark.parametrize(
    ("work", "expected"),
    [
        ("asyncio.create_task(job.call())", set()),
        ("job.call()", {"QL201"}),
        ("await asyncio.create_task(job.call())", {"QL201"}),
        ("await asyncio.gather(asyncio.create_task(job.call()))", {"QL201"}),
    ],
)
def test_a_task_raises_only_in_whoever_awaits_it(tmp_path, work, expected):
    assert codes(tmp_path, TASK.format(work=work)) == expected

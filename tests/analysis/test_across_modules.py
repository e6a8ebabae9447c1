"""A file's findings depend on the project around it, and on nothing else."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from linting import lint_files, verdicts

from qlint.analysis.session import Session

PROJECTS = Path(__file__).parent / "cases" / "projects"
WORKER = """
def work(jobs):
    while True:
        job = jobs.get()
        if job is None:
            return
        print(job)
"""
PROGRAM = """
import queue, threading
{imports}
jobs = queue.Queue(5)
crew = [threading.Thread(target=work, args=(jobs,)) for _ in range({workers})]
for member in crew:
    member.start()
for _ in range({sentinels}):
    jobs.put(None)
"""


def program(imports: str, workers: int | str = 3, sentinels: int = 1) -> str:
    return PROGRAM.format(imports=imports, workers=workers, sentinels=sentinels)


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": program("from workers import work"), "workers.py": WORKER},
        {"main.py": program("from workers import *"), "workers.py": WORKER},
        {
            "main.py": program("import app.pool as p\nwork = p.work"),
            "app/__init__.py": "",
            "app/pool.py": WORKER,
        },
        {
            "main.py": program("from app import work"),
            "app/__init__.py": "from .pool import work",
            "app/pool.py": WORKER,
        },
        {
            "app/cli/main.py": program("from ..pool import work"),
            "app/__init__.py": "",
            "app/cli/__init__.py": "",
            "app/pool.py": WORKER,
        },
        {
            "tools/main.py": program("from app.pool import work"),
            "pyproject.toml": "",
            "src/app/__init__.py": "",
            "src/app/pool.py": WORKER,
        },
        {
            "main.py": program("from one import work"),
            "one.py": "from two import work, x\ny = x",
            "two.py": "from one import y\nx = y" + WORKER,
        },
    ],
    ids=["neighbour", "star", "alias", "re-export", "relative", "src-layout", "cycle"],
)
def test_a_worker_is_followed_through_imports(tmp_path: Path, files: dict[str, str]) -> None:
    level = "warning" if "app/cli/main.py" in files else "error"  # there the sentinel is sent in a package
    assert verdicts(lint_files(tmp_path, files)) == [f"QL301 {level}"]


def test_a_module_that_does_not_parse_is_unread(tmp_path: Path) -> None:
    (tmp_path / "workers.py").write_text(WORKER + "    print 'old'\n")
    assert Session().analyse(str(tmp_path / "main.py"), program("from workers import work")) == []


def test_two_programs_that_share_a_module_do_not_mix(tmp_path: Path) -> None:
    shared = (
        "import queue\njobs = queue.Queue(5)\ndef drain():\n    while not jobs.empty():\n        jobs.get()\n"
    )
    one_consumer = (
        "import threading\nfrom shared import drain, jobs\njobs.put(1)\n"
        "threading.Thread(target=drain).start()\n"
    )
    files = {"shared.py": shared, "first.py": one_consumer, "second.py": one_consumer}
    assert lint_files(tmp_path, files) == []
    files["second.py"] += "threading.Thread(target=drain).start()\n"
    assert verdicts(lint_files(tmp_path, files)) == ["QL101 error"]


def test_a_sentinel_is_known_by_a_class_from_a_plain_module(tmp_path: Path) -> None:
    client = """
import queue, threading
from .messages import Stop

class Client:
    def __init__(self):
        self._outbox = queue.Queue(9)
        self._writers = [threading.Thread(target=self._write) for _ in range(3)]
        for writer in self._writers:
            writer.start()

    def _write(self):
        while not isinstance(message := self._outbox.get(), Stop):
            print(message)

    def close(self):
        stop = Stop()
        self._outbox.put(stop)
        for writer in self._writers:
            writer.join()
"""
    files = {"app/__init__.py": "", "app/client.py": client, "app/messages.py": "class Stop:\n    pass\n"}
    assert verdicts(lint_files(tmp_path, files)) == ["QL301 warning"]


def test_recursion_ends(tmp_path: Path) -> None:
    text = "def one(q):\n    two(q)\n    q.task_done()\ndef two(q):\n    q.get().run()\n    one(q)\n"
    assert "QL201 warning" in verdicts(lint_files(tmp_path, {"main.py": text}))


def run(folder: Path, *command: str | Path) -> str:
    return subprocess.run([sys.executable, "-m", *command], cwd=folder, capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    "name", ["join-in-the-caller.bug", "pills-in-another-module.bug", "uneven-pipeline.bug"]
)
def test_every_way_of_linting_a_file_gives_the_same_findings(tmp_path: Path, name: str) -> None:
    folder = shutil.copytree(PROJECTS / name, tmp_path / "project")

    def places(*paths: str | Path) -> list[str]:
        findings = json.loads(run(folder, "qlint", "--no-cache", "--format", "json", *paths))
        return [f"{f['path']}:{f['line']}:{f['column']}: {f['code']}" for f in findings]

    whole = places(".")
    files = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.py"))
    assert whole
    alone = {file: places(file) for file in files}
    assert [place for file in files for place in alone[file] if place.startswith(f"{file}:")] == whole
    assert {place for file in files for place in alone[file]} == set(whole)
    assert places("--force-exclude", *files) == whole  # as pre-commit calls it
    through_flake8 = run(folder, "flake8", "--select", "QL", *files).splitlines()
    assert [" ".join(line.split()[:2]) for line in through_flake8] == whole

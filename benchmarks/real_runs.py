"""Holds the model to what programs really do: python -m benchmarks.real_runs FOLDER...

This RUNS each program in the folders: a Python file, or a folder with a `main.py`. Whatever a run is seen to
do must be in the model or behind a gap, so a slow or unlucky run checks less, and never fails for it.
"""

from __future__ import annotations

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from qlint.analysis.results import with_model
from qlint.analysis.session import Session
from qlint.model.events import Actor, Event, Op
from qlint.model.gaps import Cause
from qlint.model.model import Model
from qlint.model.resolve import resolve
from qlint.model.values import objects

QUIET_SECONDS = 0.4  # a program that has done nothing new for this long is stopped
MOST_SECONDS = 20
Line = tuple[str, int]


class Operation(NamedTuple):
    at: Line
    method: str
    made: Line  # the queue
    actors: list[tuple[str, list[Line]]]  # kind and calls at its start, then those of whoever awaits it
    locks: list[Line]  # where those that were held were made

    def __str__(self) -> str:
        made = f"{Path(self.made[0]).name}:{self.made[1]}"
        where = f"{Path(self.at[0]).name}:{self.at[1]}"
        return f"{where}: {self.method}() by a {self.actors[0][0]} on the queue from {made}"


class Verdict(NamedTuple):
    operation: Operation
    outcome: str  # "modelled", "behind a gap", or what is wrong

    @property
    def is_fault(self) -> bool:
        return self.outcome not in ("modelled", "behind a gap")


def programs_in(folder: Path) -> Iterator[Path]:
    if folder.is_file() or (folder / "main.py").exists():
        yield folder
        return
    for path in sorted(folder.iterdir()):
        if path.is_dir() or path.suffix == ".py":
            yield from programs_in(path)


def copy_of(program: Path, folder: Path) -> Path:
    """The script of a copy, so that the program has no neighbours and leaves nothing behind."""
    if program.is_dir():
        shutil.copytree(program, folder)
    else:
        folder.mkdir()
        shutil.copy(program, folder / "main.py")
    return folder.resolve() / "main.py"


def record(script: Path, quiet_seconds: float = QUIET_SECONDS) -> list[Operation]:
    with tempfile.NamedTemporaryFile() as log:
        environment = {
            **os.environ,
            "PYTHONPATH": str(Path(__file__).with_name("recorder")),
            "RECORD_FOLDER": str(script.parent),
            "RECORD_LOG": log.name,
        }
        silent = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        command = [sys.executable, str(script)]
        with subprocess.Popen(command, cwd=script.parent, env=environment, process_group=0, **silent) as run:
            try:
                _wait_until_quiet(run, log.name, quiet_seconds)
            finally:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(run.pid, signal.SIGKILL)
        lines = dict.fromkeys(log.read().split(b"\n")[:-1])
    return [Operation(**json.loads(line)) for line in lines if line]


def _wait_until_quiet(run: subprocess.Popen[bytes], log: str, quiet_seconds: float) -> None:
    size, began = 0, time.monotonic()
    deadline = began + MOST_SECONDS
    while run.poll() is None and time.monotonic() < deadline:
        time.sleep(0.02)
        if size != (size := os.path.getsize(log)):
            patience = quiet_seconds if size > 1 else 3 * quiet_seconds  # its imports come first
            deadline = min(began + MOST_SECONDS, time.monotonic() + patience)


def check(script: Path, operations: list[Operation]) -> list[Verdict]:
    """An operation has to be right in one of the programs that the script belongs to."""
    session = Session()
    paths = sorted({str(script), *(operation.at[0] for operation in operations)})
    programs = dict.fromkeys(program for path in paths for program in session.programs(path))
    by_program = [
        with_model(session.modules(), program, lambda model: [judge(model, op) for op in operations], {})
        for program in programs
        if program.script in (None, str(script))
    ] or [[Verdict(operation, "in no program") for operation in operations]]
    return [min(verdicts, key=_rank) for verdicts in zip(*by_program, strict=True)]


def _rank(verdict: Verdict) -> tuple[bool, bool]:
    return verdict.is_fault, verdict.outcome != "modelled"


def judge(model: Model, seen: Operation) -> Verdict:
    queues = [queue for queue in model.queues if queue.made and _is_at(queue.made, seen.made)]
    there = [op for op in model.ops if op.method == seen.method and _happens_at(op, seen.at)]
    on_it = [op for op in there if any(queue in queues for queue in op.queues)]
    by_it = [op for op in on_it if _is_actor(op.actor, seen)]
    if any(_held_its_locks(op, seen) for op in by_it):
        return Verdict(seen, "modelled")
    if by_it:
        return Verdict(seen, "the model claims a lock that was not held")
    # Where the model missed the making, the queue is one that it knows only by its uses.
    gaps = [
        gap
        for queue in queues or [q for op in there for q in op.queues]
        for gap in queue.gaps_hiding(seen.method)
    ]
    # A public name excuses only what outside code sets going.
    if any(gap.cause is not Cause.PUBLIC or any(op.actor.origin.is_outside for op in there) for gap in gaps):
        return Verdict(seen, "behind a gap")
    if not queues:
        return Verdict(seen, "the model has no such queue")
    wrong = "another actor" if on_it else "another queue" if there else "no such operation"
    return Verdict(seen, f"the model has {wrong}")


def _happens_at(op: Op, line: Line) -> bool:
    """The model puts the calls of `iter(jobs.get, None)` there, and Python where the iterator is used."""
    is_elsewhere = not op.statement.start <= op.node.start < op.statement.end
    return _is_at(op, line) or (
        is_elsewhere and [op.module.path, op.module.line(op.statement.start)] == [*line]
    )


def _is_at(event: Event, line: Line) -> bool:
    span = event.span
    return span.path == line[0] and span.line <= line[1] <= span.end_line


def _is_actor(actor: Actor, seen: Operation) -> bool:
    """An outside caller stands for anyone, and for whoever starts what it starts."""
    if actor.is_outside:
        return True
    start = None if actor.origin.is_outside else actor.start
    return any(
        kind == actor.kind and (not calls or not start or any(_is_at(start, call) for call in calls))
        for kind, calls in seen.actors
    )


def _held_its_locks(op: Op, seen: Operation) -> bool:
    claims = (objects(resolve((lock,)), "lock", "condition", "semaphore") for lock in op.locks)
    return all(
        any(_is_at(lock.made, held) for lock in choices for held in seen.locks)
        for choices in claims
        if choices
    )


def check_all(programs: Iterable[Path]) -> Iterator[tuple[Path, list[Verdict]]]:
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(4) as threads:
        scripts = {path: copy_of(path, Path(scratch, str(number))) for number, path in enumerate(programs)}
        for (path, script), seen in zip(scripts.items(), threads.map(record, scripts.values()), strict=True):
            yield path, check(script, seen)


def main(folders: list[str]) -> int:
    totals: Counter[str] = Counter()
    for path, verdicts in check_all(path for folder in folders for path in programs_in(Path(folder))):
        totals.update(programs=1, operations=len(verdicts))
        totals.update("faults" if verdict.is_fault else verdict.outcome for verdict in verdicts)
        for fault in dict.fromkeys(f"{v.operation}: {v.outcome}" for v in verdicts if v.is_fault):
            print(f"{path}: {fault}", flush=True)
    names = ("programs", "operations", "modelled", "behind a gap", "faults")
    print(", ".join(f"{totals[name]} {name}" for name in names))
    return int(totals["faults"] > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)

"""What runs in a worker process."""

from __future__ import annotations

import gc
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING, NamedTuple

from qlint.analysis.session import Session
from qlint.batch.project_run import Task
from qlint.linting.lint import Outcome, lint
from qlint.project.survey import Briefing

if TYPE_CHECKING:
    from qlint.caching.evidence import Evidence

# Replacing a worker costs less than collecting its garbage. This many blocks are about 200 MB.
_MOST_NEW_BLOCKS = 2_000_000


class Order(NamedTuple):
    tasks: list[Task]
    briefing: Briefing | None  # given when the tasks are of another project than the last
    wants_evidence: bool


class Reply(NamedTuple):
    outcome: Outcome
    evidence: Evidence | None = None
    is_last: bool = True  # the worker takes no more files


def load_analyzer() -> None:
    from qlint.rules import load_rules

    load_rules()
    for name in ("qlint.analysis.hazards", "qlint.filtering.filter", "qlint.syntax.statements"):
        import_module(name)


def serve(connection: Connection, parent_ends: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops its workers
    for end in parent_ends:  # held open here, they would hide the death of the parent
        end.close()
    # A parser that panics writes to the terminal, and may quote the source as it stands.
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    gc.disable()
    with suppress(Exception):  # lint() meets the same fault, and reports it
        load_analyzer()
    most_blocks = sys.getallocatedblocks() + _MOST_NEW_BLOCKS

    session = Session()
    with suppress(EOFError, ConnectionError):
        while True:
            order: Order = connection.recv()
            if order.briefing:
                session = Session()
                session.learn(order.briefing)
            for task in order.tasks:
                outcome, evidence = _lint(session, task, order.wants_evidence)
                is_full = sys.getallocatedblocks() > most_blocks
                connection.send(Reply(outcome, evidence, is_last=is_full))
                if is_full:
                    return


def _lint(session: Session, task: Task, wants_evidence: bool) -> tuple[Outcome, Evidence | None]:
    if wants_evidence and task.is_on_disk:
        from qlint.caching.evidence import evidence_of

        with session.journal.recording() as answers:
            return lint(session, *task), evidence_of(answers)
    outcome = lint(session, *task)
    if task.content is not None:  # or findings would depend on which worker had it
        session.forget(task.path)
    return outcome, None

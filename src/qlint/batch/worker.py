"""What runs in a worker process."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from itertools import zip_longest
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING, NamedTuple

from qlint.analysis.session import Session
from qlint.batch.project_run import Task
from qlint.linting.lint import Outcome, lint
from qlint.project.sources import Summary

if TYPE_CHECKING:
    from qlint.caching.evidence import Evidence

# Replacing a worker costs less than collecting its garbage. This many blocks are about 200 MB.
_MOST_NEW_BLOCKS = 2_000_000


class Order(NamedTuple):
    tasks: list[Task]
    summaries: Mapping[str, Summary | None] | None  # of its project's files, where that is a new one
    wants_evidence: bool


class Reply(NamedTuple):
    outcome: Outcome
    evidence: Evidence | None = None
    is_last: bool = True  # the worker takes no more files


def load_analyzer() -> None:
    from qlint.rules import load_rules

    load_rules()
    for name in ("qlint.analysis.results", "qlint.filtering.filter", "qlint.syntax.statements"):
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
            if order.summaries is not None:
                session = Session()
                session.files.summaries.update(order.summaries)
            for task, following in zip_longest(order.tasks, order.tasks[1:]):
                outcome, evidence = _lint(session, task, order.wants_evidence)
                is_at_hand = (
                    following and task.programs and set(task.programs) & set(following.programs or ())
                )
                is_full = not is_at_hand and sys.getallocatedblocks() > most_blocks
                connection.send(Reply(outcome, evidence, is_last=is_full))
                if is_full:
                    return


def _lint(session: Session, task: Task, wants_evidence: bool) -> tuple[Outcome, Evidence | None]:
    path, settings, content, programs = task
    if programs:
        session.learn(path, settings.own_rows, programs)
    if wants_evidence and task.is_on_disk:
        from qlint.caching.evidence import evidence_of

        with session.journal.recording() as answers:
            return lint(session, path, settings), evidence_of(answers)
    outcome = lint(session, path, settings, content)
    if task.content is not None:  # or findings would depend on which worker had it
        session.forget(task.path)
    return outcome, None

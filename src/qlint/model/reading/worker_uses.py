"""Finds the places in a module where a hazard can arise without any queue."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from qlint.model.reading.text import SPAWNS, Text

_CONDITIONS = re.compile(r"Condition\((?<!\wCondition\()")
_NOTIFIES = re.compile(r"\.notify(?:_all|All)?\(\d*\)")
_WAITS = re.compile(r"\.wait\(")
_POPS = re.compile(r"\.pop(?:left\(\)|\(0?\))")
_SUBMITS = re.compile(r"\.(?:submit|apply_async|run_in_executor)\(")
_THREADS = re.compile(r"Thread(?<!\wThread)(?<!class Thread)(?:Pool\w*)?\(")
_THREAD_CLASSES = re.compile(r"class (\w+)\([\w.]*Thread\)")
_LOCKS = re.compile(r"Lock\(\)")
_JOINS = re.compile(r"\.(?:join|result)\(\)")
_SHORT_FUNCTION = 15


class Use(NamedTuple):
    offset: int
    is_made_here: bool = False  # so whatever the line assigns to matters
    has_receiver: bool = False  # so whatever it is called on matters


def worker_uses(text: Text) -> Iterator[Use]:
    yield from _conditions(text)
    if text.is_small and "Process(" in text.code:
        yield from map(Use, text.find(SPAWNS))
    if "Thread" in text.code or "Pool" in text.code:
        for find in (_polled_lists, _submissions, _crowds, _joins_near_locks):
            yield from find(text)


def _conditions(text: Text) -> Iterator[Use]:
    """A wait that is plainly in a loop under its lock is right, but for the list that it may be guarding."""
    made = text.find(_CONDITIONS)
    notifies = text.find(_NOTIFIES) if made else []
    notified = {receiver.name for dot in notifies if (receiver := text.receiver(dot))}
    waits = [
        dot
        for dot in text.find(_WAITS)
        if (receiver := text.receiver(dot))
        and (receiver.name in notified or f"with {receiver.text}:" in text.around(dot))
        and (not _is_in_loop_under_lock(text, dot) or _POPS.search(text.around(dot)))
    ]
    if waits:
        yield from (Use(offset, is_made_here=True) for offset in made)
        yield from map(Use, notifies + waits)


def _is_in_loop_under_lock(text: Text, dot: int) -> bool:
    blocks = [line for line in text.headers(dot) if line.startswith(("while ", "with ", "async with "))]
    return len(blocks) > 1 and blocks[0].startswith("while ") and "with " in blocks[-1]


def _polled_lists(text: Text) -> Iterator[Use]:
    for dot in text.find(_POPS):
        code = text.around(dot)
        if "while " in code and (".wait(" in code or "sleep(" in code):
            yield Use(dot, has_receiver=True)


def _submissions(text: Text) -> Iterator[Use]:
    """Those in a loop, and those in a function short enough to be a wrapper."""
    for dot in text.find(_SUBMITS) if "Pool" in text.code else ():
        code = text.around(dot)
        if "while " in code or text.is_in_for(dot) or code.count("\n") < _SHORT_FUNCTION:
            yield Use(dot)


def _crowds(text: Text) -> Iterator[Use]:
    """Where several threads are started, in a module that updates something."""
    code = text.code
    if not any(word in code for word in ("+=", "-=", ") + ", "open(", ".write_")):
        return
    for offset in text.find(_THREADS):
        around = text.around(offset)
        is_pool = code.startswith("ThreadPool", offset) and ("for " in around or ".map(" in around)
        if is_pool or text.is_small or text.is_in_for(offset):
            yield Use(offset, is_made_here=True)
    for match in _THREAD_CLASSES.finditer(code):
        if any(map(text.is_in_for, text.mentions(match[1]))):
            yield Use(match.start())


def _joins_near_locks(text: Text) -> Iterator[Use]:
    locks = [target[2] for offset in text.find(_LOCKS) if (target := text.target(offset))]
    for dot in text.find(_JOINS) if locks else ():
        held = " ".join(text.headers(dot))
        if text.is_small or any(lock in held or f"{lock}.acquire(" in text.leading_to(dot) for lock in locks):
            yield Use(dot, has_receiver=True)

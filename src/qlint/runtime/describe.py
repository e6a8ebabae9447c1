"""Puts what happened to a program into words."""

from __future__ import annotations

import os
from collections import Counter

from qlint.runtime.probe.records import Failure, Stack
from qlint.runtime.watch import Outcome


def describe(outcome: Outcome) -> list[str]:
    lines = [_describe_failure(failure, outcome) for failure in outcome.failures]
    if outcome.ending == "exited":
        return [*lines, f"exits with status {outcome.status}"]
    # An event loop says less than its tasks do.
    stacks = [
        stack for stack in outcome.stacks if stack.kind != "event loop" and (stack.line or stack.is_exiting)
    ]
    stacks.sort(key=lambda stack: (stack.path or "", stack.line or 0))
    groups = Counter((_actor(stack, outcome), _place(stack)) for stack in stacks)
    heading = "hangs" if outcome.ending == "hung" else "times out, with no hang seen"
    for (actor, place), count in groups.items():
        plural = "" if count == 1 else "es" if actor.endswith("s") else "s"
        lines.append(f"{heading}: {count} {actor}{plural} {place}")
    return lines if groups else [*lines, heading]


def _actor(stack: Stack, outcome: Outcome) -> str:
    return "child process" if stack.kind == "thread" and stack.pid != outcome.pid else stack.kind


def _place(stack: Stack) -> str:
    if stack.line is None:
        return "at exit, waiting for the others to end"
    call = f"in {stack.call}() " if stack.call else ""
    unfinished = stack.queue.unfinished if stack.queue and (stack.call or "").endswith(".join") else None
    return f"{call}at {_location(stack)}" + (f", with {unfinished} unfinished" if unfinished else "")


def _describe_failure(failure: Failure, outcome: Outcome) -> str:
    where = f" at {_location(failure)}" if failure.line else ""
    who = "" if failure.pid == outcome.pid else " in a child process"
    return f"raises {failure.exception}{who}{where}" + (f": {failure.message}" if failure.message else "")


def _location(record: Stack | Failure) -> str:
    return f"{os.path.basename(record.path or '')}:{record.line}"

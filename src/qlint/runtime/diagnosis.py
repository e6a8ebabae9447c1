"""Tells the user who is stuck where in a program that hung or ran out of time, and who died."""

from __future__ import annotations

import linecache
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from qlint.report.text import display_path
from qlint.runtime import kernel
from qlint.runtime.probe.records import Failure, Note, QueueState, Stack
from qlint.runtime.watch import Outcome

_NAMES_SHOWN = 3
_FAILURES_SHOWN = 10
_CALLERS_SHOWN = 4


def diagnose(outcome: Outcome, verdict: str = "") -> Iterator[str]:
    yield f"qlint: {verdict or _verdict(outcome)}"
    yield from _stuck(outcome)
    yield from _dead(outcome)
    threads = [stack for stack in outcome.running if stack.kind != "event loop" and not stack.is_blocked]
    if threads:
        yield f"  still running, and unable to end these waits: {_names(threads, outcome)}"


def _verdict(outcome: Outcome) -> str:
    if outcome.ending == "partly hung":
        if outcome.expects_signal and not outcome.running:
            return "the program is deadlocked; it is left running, since a signal could end the wait"
        return "part of the program is deadlocked; the rest is left running"
    if outcome.ending == "hung":
        if outcome.running and kernel.is_available():
            return "the program is hung: nothing that still runs can end these waits"
        if kernel.is_available():
            return "the program is hung: all its threads, tasks and processes are waiting for ever"
        return "timeout: the program looks hung, but without /proc qlint cannot be sure"
    if not outcome.stacks:
        return "timeout: the program did not answer, so qlint cannot say where it was"
    if outcome.expects_signal and all(stack.is_blocked for stack in outcome.stacks):
        return "timeout: everything is waiting, but the program handles a signal that could wake it"
    return "timeout: the program is still running, and no hang was seen"


def is_telling(stack: Stack) -> bool:
    """The rest are idle helpers of the standard library."""
    return bool(stack.line or stack.call or stack.is_exiting)


def _stuck(outcome: Outcome) -> Iterator[str]:
    # An event loop says less than its tasks.
    telling = [stack for stack in outcome.stacks if is_telling(stack)]
    processes_with_tasks = {stack.pid for stack in telling if stack.kind == "task"}
    groups: dict[tuple[str, ...], list[Stack]] = defaultdict(list)
    for stack in sorted(telling, key=lambda stack: (not stack.path, stack.path or "", stack.line or 0)):
        if stack.kind != "event loop" or stack.pid not in processes_with_tasks:
            groups[(_location(stack), _activity(stack), *_context(stack))].append(stack)
    for (location, activity, *context), stacks in groups.items():
        verbs = ("waits", "wait") if stacks[0].is_blocked else ("is", "are")
        yield f"  {location}{_names(stacks, outcome)} {verbs[len(stacks) > 1]} {activity}"
        yield from (f"      {line}" for line in context)


def _activity(stack: Stack) -> str:
    if stack.is_exiting and not stack.line:
        return "at exit, until the other threads and processes end"
    if stack.call == "Queue._feed":
        return "in a write to a process queue's pipe, until someone reads it"
    if stack.call is None:
        return "here"
    return f"in {stack.call}()" + (_describe_queue(stack.queue) if stack.queue else "")


def _describe_queue(queue: QueueState) -> str:
    counts = {"queued": queue.queued, "unfinished": queue.unfinished}
    known = ", ".join(f"{count} {label}" for label, count in counts.items() if count is not None)
    return (f" on `{queue.name}`" if queue.name else "") + (f" ({known})" if known else "")


def _context(stack: Stack) -> Iterator[str]:
    if stack.path and stack.line and (source := linecache.getline(stack.path, stack.line).strip()):
        yield source
    yield from _called_from(stack)
    for note in stack.notes:
        yield f"{_location(note)}{note.text}"
    if stack.started_by and stack.standing.is_stuck and not stack.standing.is_daemon:
        yield f"started by {stack.started_by}"


def _called_from(record: Stack | Failure) -> Iterator[str]:
    callers = (caller for caller in record.callers if caller != (record.path, record.line))
    own = [f"{display_path(path)}:{line}" for path, line in callers if _is_own(path)]
    if shown := list(dict.fromkeys(own)):
        more = f", and {len(shown) - _CALLERS_SHOWN} more" * (len(shown) > _CALLERS_SHOWN)
        yield f"called from {', '.join(shown[:_CALLERS_SHOWN])}{more}"


def _is_own(path: str) -> bool:
    """A file that the user can open, and that is not installed."""
    return not path.startswith("<") and {"site-packages", "dist-packages"}.isdisjoint(PurePath(path).parts)


def _dead(outcome: Outcome) -> Iterator[str]:
    groups: dict[tuple[str, str], list[Failure]] = defaultdict(list)
    for failure in outcome.failures:
        cause = ": ".join(filter(None, [failure.exception, failure.message]))
        groups[_location(failure), cause].append(failure)
    for (location, cause), failures in list(groups.items())[:_FAILURES_SHOWN]:
        # A queue's feeder thread survives an item that it cannot send.
        verb = "dropped an item after" if failures[0].name == "thread QueueFeederThread" else "died of"
        yield f"  {location}{_names(failures, outcome)} {verb} {cause}"
        yield from (f"      {line}" for line in _called_from(failures[0]))
    if len(groups) > _FAILURES_SHOWN:
        yield f"  and {len(groups) - _FAILURES_SHOWN} more failures"


def _location(record: Stack | Failure | Note) -> str:
    return f"{display_path(record.path)}:{record.line}: " if record.path else ""


def _names(records: Sequence[Stack | Failure], outcome: Outcome) -> str:
    names = sorted(record.name + (f" (pid {record.pid})" * (record.pid != outcome.pid)) for record in records)
    shown = list(dict.fromkeys(names))[:_NAMES_SHOWN]
    if len(names) > len(shown):
        shown.append(f"{len(names) - len(shown)} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))

"""Futures that can be cancelled before they are answered. Answering one then raises."""

from __future__ import annotations

from collections.abc import Sequence

from qlint import library
from qlint.model.events import Actor, Change, Danger, Event, Op, Risk
from qlint.model.graph import events_between
from qlint.model.handlers import has_cleanup, is_caught
from qlint.model.locks import is_for_tasks
from qlint.model.resolve import contents
from qlint.model.values import SHIELDED, Atom, Obj, objects

_CHECKS = ("done", "cancelled", "set_running_or_notify_cancel")


def mark_late_answers(ops: Sequence[Op]) -> None:
    answers = [op for op in ops if op.method in ("set_result", "set_exception")]
    if not answers:
        return
    queued = set(contents((atom for op in ops if op.method == "put" for atom in op.item), 2))
    withdrawn = {
        future: op for op in ops for future in objects(op.targets, "future") if _withdraws(op, future, queued)
    }
    for answer in answers:
        is_possible = any(
            future in withdrawn and withdrawn[future].actor is not answer.actor
            for future in objects(answer.targets)
        )
        is_foreseen = is_caught(answer, library.TOO_LATE[:1])
        answer.may_be_late = is_possible and not is_foreseen and not _checks_first(answer.actor)


def _withdraws(op: Op, future: Obj, queued: set[Atom]) -> bool:
    """Cancelling a task cancels the future that it awaits. One that is in a queue then stays there."""
    if future.actor:
        return False
    if op.method == "cancel":
        return future in queued and not any(other.method == "get" for other in op.actor.ops)
    is_timed = op.place.has_deadline or bool(op.arguments.atoms())
    if op.method != "result" or not op.is_awaited or not is_for_tasks(future) or future.stored(SHIELDED):
        return False
    is_kept = future in queued or (future.is_listed and not _may_tidy_up(op, future))
    return is_kept and bool(is_timed or op.actor.cancels or op.actor.is_outside)


def _may_tidy_up(wait: Op, future: Obj) -> bool:
    """Whether a done-callback, a `finally` or a handler may take it out of its table."""
    ending = library.TIMEOUT if wait.arguments.atoms() or wait.place.has_deadline else library.CANCELLED
    later = events_between(wait.actor, wait.seq + 1, wait.actor.exit.seq)
    is_provided_for = is_caught(wait, ending) or has_cleanup(wait)
    return bool(future.stored("<callback>")) or (is_provided_for and any(map(_may_remove, later)))


def _may_remove(event: Event) -> bool:
    is_unread = isinstance(event, Risk) and event.danger is Danger.CALL
    return event.place.is_in_handler_or_finally and (is_unread or isinstance(event, Change))


def _checks_first(actor: Actor) -> bool:
    unread = (callee for call in actor.events if isinstance(call, Risk) for callee in call.callee)
    return any(op.method in _CHECKS for op in actor.ops) or any(
        getattr(callee, "key", None) in _CHECKS for callee in unread
    )

"""Futures that can be cancelled before they are answered. Answering one then raises."""

from __future__ import annotations

from collections.abc import Sequence

from qlint import library
from qlint.model.events import Actor, Op, Risk
from qlint.model.handlers import is_caught
from qlint.model.locks import is_for_tasks
from qlint.model.resolve import taken_by
from qlint.model.values import SHIELDED, Obj, objects

_CHECKS = ("done", "cancelled", "set_running_or_notify_cancel")


def mark_late_answers(ops: Sequence[Op]) -> None:
    """A future that is in a queue stays there, whatever its sender does."""
    answers = [op for op in ops if op.method in ("set_result", "set_exception") and _is_from_a_queue(op)]
    withdrawn = {future for op in (ops if answers else ()) for future in _cancelled_by(op)}
    for answer in answers:
        is_possible = not withdrawn.isdisjoint(answer.targets) and not is_caught(answer, library.TOO_LATE[:1])
        answer.may_be_late = is_possible and not _checks_first(answer.actor)


def _is_from_a_queue(op: Op) -> bool:
    return any(map(taken_by, op.receiver))


def _cancelled_by(op: Op) -> list[Obj]:
    """Cancelling a task cancels the future that it awaits, and so does a timeout."""
    futures = [future for future in objects(op.targets, "future") if not future.actor]
    if op.method == "cancel":
        return [] if _is_from_a_queue(op) else futures
    is_timed = op.place.has_deadline or bool(op.arguments.atoms())
    if (
        op.method != "result"
        or not op.is_awaited
        or not (is_timed or op.actor.cancels or op.actor.is_outside)
    ):
        return []
    return [future for future in futures if is_for_tasks(future) and not future.stored(SHIELDED)]


def _checks_first(actor: Actor) -> bool:
    unread = (callee for call in actor.events if isinstance(call, Risk) for callee in call.callee)
    return any(op.method in _CHECKS for op in actor.ops) or any(
        getattr(callee, "key", None) in _CHECKS for callee in unread
    )

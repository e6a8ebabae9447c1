"""Requests that only an asyncio protocol's incoming data answers, though its connection can be lost."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint import library
from qlint.facts import checks, workers
from qlint.model.events import Actor, Event, Op
from qlint.model.model import Model
from qlint.model.values import Obj, objects
from qlint.syntax.nodes import FunctionDef
from qlint.waits import table
from qlint.waits.table import Kind, Wait


class Outage(NamedTuple):
    wait: Wait
    answer: Event


def outages(model: Model) -> Iterator[Outage]:
    for wait in table.of_kind(model, Kind.ANSWER, Kind.ITEM):
        is_fed = wait.releases and all(map(_receives, wait.releasers))
        if is_fed and _is_left_to_it(wait) and not any(map(_may_fail_any, model.ops)):
            yield Outage(wait, wait.releases[0])


def _receives(actor: Actor) -> bool:
    """Whether it is the event loop, handing a protocol what has come in on its connection."""
    cls, method = actor.instance and actor.instance.cls, actor.entry.node
    hooks = (library.RECEIVERS.get(base) for base in cls.foreign_bases) if cls else ()
    return isinstance(method, FunctionDef) and method.name in hooks


def _is_left_to_it(wait: Wait) -> bool:
    slot, op = wait.on, wait.op
    if not isinstance(slot, Obj) or slot.escaped or (wait.queue and checks.checks_of(wait.queue, op)):
        return False
    return op.actor.kind == "caller" and not workers.expects_cancelling(op)


def _may_fail_any(op: Op) -> bool:
    return op.method in ("set_exception", "cancel") and not objects(op.targets)

"""Puts the steps of a hazard into words, each with whoever takes it."""

from __future__ import annotations

from collections.abc import Iterator

from qlint.findings import Related
from qlint.model.events import Actor
from qlint.model.queues import Queue
from qlint.rules import Hazard


def trace_of(hazard: Hazard) -> Iterator[Related]:
    for event, words in hazard.trace:
        if event:
            who = _who(event.actor, hazard.queue)
            yield Related(event.span, words.replace("{who}", who).replace("{another}", _another(who)))


def _who(actor: Actor, queue: Queue | None) -> str:
    if actor.kind == "main":
        return "the main thread"
    if actor.kind == "caller":
        name = getattr(actor.entry.node, "name", "")
        return f"a caller of `{name}()`" if name.isidentifier() else "a caller"
    if actor.kind == "callback":
        return "the callback"
    is_producer = queue is not None and queue.calls_by(actor, "put") and actor not in queue.consumers
    return "the producer" if is_producer else "the worker"


def _another(who: str) -> str:
    return who if who == "the main thread" else f"another {who.partition(' ')[2]}"

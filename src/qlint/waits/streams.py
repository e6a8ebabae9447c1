"""Streams whose reader waits for an end that never comes, because a sending end stays open."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import growth, looping, workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Op, Risk
from qlint.model.handlers import is_caught
from qlint.model.order import precedes
from qlint.model.paths import follow
from qlint.model.queues import Queue, blocks
from qlint.model.resolve import resolve
from qlint.model.values import VIEWS, Obj, Unknown, objects


class OpenEnd(NamedTuple):
    end: Obj
    get: Op
    close: Op | None  # one that comes only after the reader is done, or that a `return` skips
    is_skipped: bool = False

    @property
    def doubts(self) -> Doubts:
        return (
            doubt(Doubt.RECORD)
            | doubt(Doubt.CALLER, unless=self.get.actor.origin.kind == "main")
            | doubt(Doubt.VALUE, unless=not self.is_skipped)
        )


def open_ends(queue: Queue) -> Iterator[OpenEnd]:
    get = next((get for get in queue.gets if _reads_to_the_end(queue, get)), None)
    if (
        not get
        or growth.is_fed_for_ever(queue)
        or any(put.actor.origin is not get.actor.origin for put in queue.puts)
    ):
        return
    for end in objects(queue.atom.stored(VIEWS)):
        if end.is_sender and end.made.previous and not _may_be_closed_unseen(queue, end):
            closes = [op for op in queue.all_ops if op.method == "close" and end in resolve(op.receiver)]
            if all(precedes(get, close) for close in closes):
                yield OpenEnd(end, get, next(iter(closes), None))
            elif _is_skipped(closes):
                yield OpenEnd(end, get, closes[0], is_skipped=True)


def _is_skipped(closes: list[Op]) -> bool:
    """Whether the one task that closes it, by a `with`, can return before it gets there."""
    task = closes[0].actor
    if not task.is_spawned or not all(op.actor is task and op.place.is_cleanup for op in closes):
        return False
    steps = follow(task.entry, closes.__contains__)
    return any(step.event is task.exit and not step.failure for step in steps)


def _reads_to_the_end(queue: Queue, get: Op) -> bool:
    """Whether someone waits for a reader that only the end of the stream gets out of its loop."""
    if not get.endings or not blocks(get) or not is_caught(get, get.endings[0]) or not queue.made:
        return False
    reader = get.actor
    is_cancelled = any(workers.is_cancelled(actor) for actor in reader.ancestry())
    is_needed = reader is queue.made.actor or any(map(blocks, reader.waits))
    if (
        is_cancelled
        or not is_needed
        or any(
            frame.function and frame.function.node.code.is_generator and not frame.on_yield
            for frame in get.place.frame.stack()
        )
    ):
        return False
    return looping.is_repeated(queue, get) and not looping.can_end(queue, get)


def _may_be_closed_unseen(queue: Queue, end: Obj) -> bool:
    """By unread code, or by a call that was made before the model knew what its receiver is."""
    entered = (op for op in queue.all_ops if op.method == "acquire")
    callees = (atom for call in queue.model.events(Risk) for atom in resolve(call.callee, imports=False))
    return (
        end.escaped
        or any(end in resolve(op.receiver) for op in entered)
        or any(isinstance(callee, Unknown) and callee.parent is end for callee in callees)
    )

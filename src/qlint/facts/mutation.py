"""Changes that a producer makes to an object which it has already put."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint import library
from qlint.facts import growth
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Bind, Change, Event, LoopHead, Op, Risk
from qlint.model.graph import events_between
from qlint.model.model import Model
from qlint.model.order import share_a_loop
from qlint.model.paths import follow, reaches
from qlint.model.queues import Queue
from qlint.model.resolve import contents, is_field, resolve
from qlint.model.values import Atom, Function, Obj, Traced, Unknown, objects

_PLAIN = ("list", "dict", "set", "deque")


class _Sent(NamedTuple):
    mutables: set[Obj]
    slots: set[Unknown]  # the variables and fields that they were read from

    def is_changed_by(self, event: Event) -> bool:
        return isinstance(event, Change) and not self.mutables.isdisjoint(event.target)

    def is_let_go_at(self, event: Event) -> bool:
        """Whether from here on the producer may hold a new object, or the consumer be done with the old."""
        if isinstance(event, Op):
            return event.method in library.WAITING_METHODS
        if isinstance(event, Bind):
            return event.slot in self.slots
        if isinstance(event, LoopHead):
            elements = contents(resolve(event.loop.iterable, items=False, imports=False), 1)
            return any(event.loop in made.made.loops or made in elements for made in self.mutables)
        # A function that was passed over can rebind a field.
        is_call = isinstance(event, Risk) and any(isinstance(atom, Function) for atom in event.callee)
        return is_call and any(map(is_field, self.slots))


def changes_after(model: Model, put: Op) -> Iterator[Change]:
    sent = _sent_by(put)
    changes = (change for change in model.changes_to(*sent.mutables) if change.actor is put.actor)
    if not any(change.seq > put.seq or share_a_loop(change.own_loops, put.own_loops) for change in changes):
        return
    for step in follow(put, lambda event: sent.is_changed_by(event) or sent.is_let_go_at(event)):
        if not isinstance(step.event, Change):
            continue
        # An instance is often meant to be shared, so it counts only where it is put again as the next item.
        if not objects(step.event.target, "instance") or reaches(step, put, sent.is_let_go_at):
            yield step.event


def _sent_by(put: Op) -> _Sent:
    parts = [put.item, *(item for made in objects(put.item, "tuple") for item in made.items or ())]
    mutables = {made for part in parts for made in objects(part, *_PLAIN, "instance")} - _taken_out(put)
    wrappers = (made for made in objects(put.item, "instance") if made.made.statement is put.statement)
    wrapped = {
        held for made in wrappers for field in made.fields.values() for held in objects(field, *_PLAIN)
    }
    slots = {part.slot for part in parts if isinstance(part, Traced)}
    return _Sent(mutables | wrapped, slots | {held.home for held in wrapped if held.home})


def _taken_out(put: Op) -> set[Atom]:
    """What was popped is not what its container holds afterwards, though one atom stands for both."""
    earlier = events_between(put.actor, put.place.frame.born, put.seq)
    pops = (e for e in earlier if isinstance(e, Change) and e.how in ("pop", "popleft"))
    return {held for pop in pops for held in contents(pop.target, 1) if held not in pop.target}


def pickles_at_once(queue: Queue) -> bool:
    return queue.type.family == "manager" or queue.type.name == "multiprocessing.SimpleQueue"


def is_kept_by_sole_consumer(queue: Queue, put: Op) -> bool:
    """Nobody else can see an item that the only consumer puts back."""
    return (
        queue.consumers == [put.actor] and not queue.has_an_end_elsewhere and growth.is_given_back(queue, put)
    )


def doubts(queue: Queue, put: Op, change: Change) -> Doubts:
    """An object that is changed elsewhere than beside its put is mostly shared on purpose."""
    is_beside = change.place.frame is put.place.frame and set(change.target).isdisjoint(
        put.place.frame.receiver
    )
    return (
        doubt(Doubt.RIVAL, unless=queue.gets)
        | doubt(Doubt.TIMING, unless=put.own_loops)
        | doubt(Doubt.RECORD, unless=is_beside)
    )

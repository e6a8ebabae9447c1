"""Stop flags: the fields and events that one actor sets and another tests."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from qlint.facts import items, looping
from qlint.model.conditions import IS_SET, VALUE, Known
from qlint.model.events import Actor, Assume, Bind, Event, Op
from qlint.model.gaps import Cause
from qlint.model.graph import events_between
from qlint.model.model import Model, model_fact
from qlint.model.order import is_started_by, runs_before
from qlint.model.paths import follow_lazily
from qlint.model.queues import Queue, fact
from qlint.model.resolve import ingredients, is_field, resolve
from qlint.model.values import NONE, Atom, Const, Obj, Unknown, const, is_const, objects
from qlint.syntax.nodes import FunctionDef


class Setting(NamedTuple):
    event: Event
    flag: Atom
    known: Known  # what a reader of the flag finds afterwards


@fact
def stop_flags(queue: Queue, get: Op) -> list[Event]:
    """Where other actors set a flag that keeps this consumer from going round again."""
    if not looping.is_repeated(queue, get):
        return []
    tested = tested_by(get.actor)
    return [
        event
        for event, flag, known in settings(queue.model)
        if flag in tested
        and flag is not getattr(queue.atom, "home", None)
        and event.actor is not get.actor
        and not _is_same_function(event, get)
        and not _may_be_dispatched(event, get)
        and not _is_a_setting(event, get)
        and _ends_loop(queue, get, *known.items())
    ]


@fact
def _ends_loop(queue: Queue, get: Op, *known: Any) -> bool:
    """Many places give a flag the same value, and one walk serves them all."""
    outer, *inner = get.own_loops or (None,)
    if outer and inner and all(loop.is_counted for loop in inner):  # it first fills its batch
        return looping.leaves(
            follow_lazily(outer.head, lambda event: event is get, dict(known), end=outer.end)
        )
    return looping.is_sure_to_leave(queue, get, known=dict(known))


def _is_a_setting(event: Event, get: Op) -> bool:
    """Top-level code sets it before the consumer is there."""
    is_on_import = event.actor is not get.actor.origin
    return (
        event.place.frame.function is None
        and event.actor.kind == "main"
        and (is_on_import or runs_before(event, get))
    )


def _may_be_dispatched(event: Event, get: Op) -> bool:
    """The consumer itself may call the setter: by a computed name, or through `singledispatch`."""
    gaps = event.actor.instance.gaps if event.actor.instance else ()
    if any(gap.cause is Cause.DYNAMIC and gap.at and gap.at.actor is get.actor for gap in gaps):
        return True
    entry = event.actor.entry.node
    names = entry.decorator_names if event.actor.kind == "caller" and isinstance(entry, FunctionDef) else ()
    return "register" in names


def _is_same_function(first: Event, second: Event) -> bool:
    """A reader that marks its own end is not stopped by another call of itself."""
    one, other = first.place.frame.function, second.place.frame.function
    return one is not None and other is not None and one.node is other.node and first.actor.is_outside


@model_fact
def settings(model: Model) -> list[Setting]:
    found = []
    for event in model.flag_changes:
        for flag in set_by(event):
            if isinstance(event, Bind):
                found.append(Setting(event, flag, {(flag, VALUE): resolve(event.values, items=False)}))
            elif isinstance(event, Op):
                found.append(Setting(event, flag, {(flag, IS_SET): event.method == "set"}))
    return found


def not_yet_set(changes: list[Event]) -> Known:
    """What a reader finds in two-valued flags before these events."""
    known: Known = {}
    for event in changes:
        if isinstance(event, Op):
            known |= {(flag, IS_SET): event.method != "set" for flag in set_by(event)}
        elif isinstance(event, Bind):
            known[event.slot, VALUE] = const(is_const(event.values, False))
    return known


def known_from(event: Event) -> Known:
    """What others find in the events, fields and closed-over variables that were set on the way here."""
    known: Known = {}
    for earlier in events_between(event.actor, 0, event.seq):
        if isinstance(earlier, Bind) and earlier.slot.tests:
            known[earlier.slot, VALUE] = resolve(earlier.values, items=False)
        elif isinstance(earlier, Op):
            known |= {(flag, IS_SET): earlier.method == "set" for flag in set_by(earlier)}
    return known


def tested_by(actor: Actor) -> set[Atom]:
    """The fields and events that an actor's branches depend on."""
    if actor.tested is None:
        tests = (event for event in actor.events if isinstance(event, Assume))
        actor.tested = {subject for test in tests for subject in subjects(test)}
    return actor.tested


def subjects(assume: Assume) -> Iterator[Atom]:
    for atom in ingredients(assume.test):
        if isinstance(atom, Unknown):
            yield atom
            if isinstance(atom.origin, Op):
                yield from atom.origin.targets


def set_by(event: Event) -> list[Atom]:
    """The flags that this event sets."""
    if isinstance(event, Op) and event.method in ("set", "clear"):
        return [
            target
            for target in event.targets
            if not isinstance(target, Obj) or target.kind in ("event", "thread")
        ]
    if not isinstance(event, Bind) or not event.slot.tests or not is_field(event.slot):
        return []
    is_setup = _is_setup(event)
    values = resolve(event.values, items=False, imports=False)
    is_constant = len(values) == 1 and (isinstance(values[0], Const) or bool(objects(values, "member")))
    return [event.slot] if is_constant and not is_setup else []


def _is_setup(bind: Bind) -> bool:
    """A flag's first value tells nobody anything."""
    if function := bind.place.frame.function:
        return function.node.name == "__init__"
    owner = bind.slot.parent  # one that unread code has made, such as a shared `Value`, had a value already
    return (
        owner is not None
        and not isinstance(owner, Unknown)
        and owner.stored(bind.slot.key)[:1] == bind.values
    )


def is_shut_out(put: Op, sentinel: Op) -> bool:
    """Whether the producer tests a flag that is set before the sentinel is sent."""
    tested = tested_by(put.actor)
    earlier = events_between(sentinel.actor, 0, sentinel.seq)
    changes = (e for e in earlier if type(e) is Op or (type(e) is Bind and e.slot in tested))
    return any(flag in tested for event in changes for flag in set_by(event))


def is_set_between(queue: Queue, first: Event, last: Event) -> bool:
    """Whether the actor of `last` changes any flag after `first`."""
    return any(
        first.seq < flag.seq < last.seq and flag.actor is last.actor for flag in queue.model.flag_changes
    )


def wakes(queue: Queue, flag: Event) -> bool:
    """Whether a put can follow the setting of the flag, which gets the consumer out of `get()`."""
    return any(_can_follow(put, flag) for put in queue.puts)


def _can_follow(put: Op, flag: Event) -> bool:
    producer = put.actor
    if producer is flag.actor and (put.seq > flag.seq or _is_wake_up_in_same_call(put, flag)):
        return True
    if producer.is_spawned and any(loop.is_endless for loop in put.own_loops):
        return True
    return (
        producer.start is not None and producer.start.seq > flag.seq and is_started_by(producer, flag.actor)
    )


def _is_wake_up_in_same_call(put: Op, flag: Event) -> bool:
    return items.sent(put) == NONE and flag.place.frame in put.place.frame.stack()

"""Tests that the model cannot decide, though whoever wrote the code can."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from qlint.model.conditions import Judge
from qlint.model.events import Assume, Bind, Event, Op, Risk
from qlint.model.graph import events_between, guards
from qlint.model.resolve import ingredients, is_field
from qlint.model.scopes import Class
from qlint.model.values import Atom, Const, Function, Obj, Unknown
from qlint.syntax.nodes import If


def in_callees(event: Event, since: Event) -> Iterator[Assume]:
    """The open tests that lead to `event`, in the functions that were called after `since`."""
    called = set(event.place.frame.stack()).difference(since.place.frame.stack())
    for test in takewhile(lambda test: test.seq > since.seq, guards(event)):
        if test.place.frame in called and Judge({}).truth(test.test) is None:
            yield test


def is_under_an_if(event: Event) -> bool:
    """Whether a test in its own function leads to it."""
    return any(
        test.place.frame is event.place.frame and isinstance(test.statement, If) for test in guards(event)
    )


def is_of_an_argument(test: Assume) -> bool:
    """Whether it asks about what the function was given, directly or through a call."""
    frame = test.place.frame
    parameters = frame.function.node.code.parameters if frame.function else ()
    is_method = frame.function is not None and isinstance(frame.function.parent, Class)
    given = {atom for parameter in parameters[is_method:] for atom in frame.stored(parameter.name)}
    asked = list(ingredients(test.test))
    asked += [passed for call in _calls_in(asked) for passed in call.arguments.atoms()]
    return any(atom in given and not isinstance(atom, Const) for atom in asked)


def is_of_something_set_since(test: Assume, since: Event) -> bool:
    """Whether it asks about a field that the same actor has stored to on the way."""
    stores = (event for event in events_between(test.actor, since.seq, test.seq) if isinstance(event, Bind))
    return not {bind.slot for bind in stores if is_field(bind.slot)}.isdisjoint(ingredients(test.test))


def is_of_something_a_helper_sets(test: Assume, since: Event) -> bool:
    """Whether it asks about a field that a function on the way stores to, which was not entered."""
    calls = (event for event in events_between(test.actor, since.seq, test.seq) if isinstance(event, Risk))
    helpers = (callee for call in calls for callee in call.callee if isinstance(callee, Function))
    stored = {word for helper in helpers for word in helper.parent.namespace.module.uses(helper.node).writes}
    return any(
        isinstance(atom, Unknown) and is_field(atom) and f".{atom.key}" in stored
        for atom in ingredients(test.test)
    )


def asks_if_held(test: Assume, lock: Obj) -> bool:
    calls = _calls_in(list(ingredients(test.test)))
    receivers = (
        call.receiver if isinstance(call, Op) else [getattr(c, "parent", None) for c in call.callee]
        for call in calls
    )
    return any(lock in receiver for receiver in receivers)


def _calls_in(atoms: list[Atom]) -> list[Risk | Op]:
    origins = (atom.origin for atom in atoms if isinstance(atom, Unknown))
    return [origin for origin in origins if isinstance(origin, Risk | Op)]

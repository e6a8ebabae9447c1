"""What keeps a put, or a call to an executor, coming: something limited, unknown or endless."""

from __future__ import annotations

import re
from enum import IntEnum
from typing import NamedTuple

from qlint.facts import growth, looping
from qlint.library import CLOSED, is_third_party
from qlint.model.counts import loops_since_received, rounds
from qlint.model.events import Change, Event, Loop, LoopHead, Op, Risk
from qlint.model.graph import events_in
from qlint.model.model import Model
from qlint.model.paths import reaches, repeats_in
from qlint.model.queues import PROBES, Queue, blocks, patience
from qlint.model.resolve import ingredients, resolve, taken_by
from qlint.model.values import (
    CONTAINERS,
    HANDLES,
    Atom,
    Derived,
    External,
    Obj,
    Suspended,
    Unknown,
    external,
    objects,
)

_MAX_FIXED = 100_000
_FEW_YIELDS = 100

_STREAMS = re.compile(
    r"sys\.stdin.*|fileinput\.input|csv\.\w*[Rr]eader|itertools\.(?:cycle|repeat)|(?:gzip|bz2|lzma|io|codecs)\.open"
    r"|stdout|stderr|makefile|open|iter_(?:lines|content)|stream|listen"
)

_LAZY = re.compile(
    r"os\.(?:walk|scandir)|r?glob|glob\.iglob|(?:re\.)?finditer"
    r"|(?:.*[._])?(?:iter(?!ation).*|(?:scan|cursor|execute|paginate)(?:_.*)?)"
)


_ADVANCERS = frozenset(map(external, ("next", "itertools.islice")))


class Pace(IntEnum):
    LIMITED = 0
    UNKNOWN = 1
    ENDLESS = 2


class Source(NamedTuple):
    pace: Pace
    op: Op
    event: Event  # the loop, or `op` itself where it is callers that repeat it


def fastest(queue: Queue, shared: Obj, puts: list[Op]) -> Source | None:
    """The least limited source behind these puts."""
    sources = (source_of(queue.model, put, shared) for put in puts)
    return max(sources, key=lambda source: source.pace, default=None)


def source_of(model: Model, op: Op, shared: Obj, seen: frozenset[Atom] = frozenset()) -> Source:
    """What keeps `op` happening to one `shared` object."""
    found = [Source(Pace.LIMITED, op, op)]
    per_request = loops_since_received(op)
    for loop in per_request[1:] if per_request else op.loops:
        if loop not in shared.made.loops and repeats_in(op, loop) and not _is_paced(model, loop, op, shared):
            found.append(Source(_pace(model, loop, seen | {shared}), op, loop.head))
    if not per_request and growth.is_called_at_will(op, shared):
        found.append(Source(Pace.UNKNOWN, op, op))
    return max(found, key=lambda source: source.pace)


def is_relentless(source: Source) -> bool:
    """In a library, a loop that puts only now and then may be held back by unread code."""
    return source.op.actor.origin.kind == "main" or puts_each_round(source)


def puts_each_round(source: Source) -> bool:
    put, head = source.op, source.event
    if not isinstance(head, LoopHead) or head.loop not in put.own_loops:
        return False
    inner = {put, *(loop.head for loop in put.own_loops if loop.head.seq > head.seq and loop.is_for)}
    return not reaches(head, head, lambda event: event in inner or event.seq > head.loop.end)


def _is_paced(model: Model, loop: Loop, put: Op, shared: Obj) -> bool:
    """Whether each round waits for the other side: a reply, a join, a permit, or room."""
    if (loop, shared) not in model.answers:
        ops = (op for op in events_in(loop) if isinstance(op, Op))
        model.answers[loop, shared] = [op for op in ops if _holds_back(op, shared)]
    # A reply holds back only the put that comes before it.
    return any(
        op is not put and (op.seq > put.seq or op.method != "get" or shared in op.targets)
        for op in model.answers[loop, shared]
    )


def _holds_back(op: Op, shared: Obj) -> bool:
    is_own = shared in op.targets
    if op.method in PROBES:
        return is_own and op.result.tests > 0
    if op.method == "get":
        return is_own or _is_reply(op, shared)
    if op.method == "put":
        return not is_own and blocks(op) and any(queue.bound for queue in op.queues)
    if op.method == "wait":
        return blocks(op) and not objects(op.targets, "condition")
    if op.method not in ("result", "join"):
        return False
    is_for_worker = not op.queues and bool(objects(op.targets, *HANDLES, "group"))
    return is_for_worker or (is_own and op.method == "join")


def _is_reply(get: Op, requests: Obj) -> bool:
    repliers = {put.actor for queue in get.queues for put in queue.puts}
    is_answer = any(op.method == "get" and requests in op.targets for actor in repliers for op in actor.ops)
    return is_answer and patience(get) != "never"


def _pace(model: Model, loop: Loop, seen: frozenset[Atom]) -> Pace:
    if (Pace, loop) not in model.answers:
        model.answers[Pace, loop] = Pace.LIMITED  # meanwhile, should its source lead back to it
        model.answers[Pace, loop] = _work_out_pace(model, loop, seen)
    return Pace(model.answers[Pace, loop])


def _work_out_pace(model: Model, loop: Loop, seen: frozenset[Atom]) -> Pace:
    inside = events_in(loop)
    upstream = [
        op for op in inside if isinstance(op, Op) and op.method == "get" and not objects(op.targets, "future")
    ]
    own = _pace_of_for(model, loop, seen) if loop.is_for else _pace_of_while(loop, inside)
    return min(own, max(_pace_of_stage(model, get, seen) for get in upstream)) if upstream else own


def _pace_of_for(model: Model, loop: Loop, seen: frozenset[Atom]) -> Pace:
    pace = max(_pace_of_iterable(model, atom, loop, seen) for atom in model.dangers.returned(loop.iterable))
    if any(map(taken_by, resolve(loop.iterable, items=False))):
        return min(Pace.UNKNOWN, pace)
    count = rounds(loop).number
    ranges = objects(resolve(loop.iterable), "range")
    is_generating = loop.head.place.frame.on_yield and ranges and not any(map(_indexes_a_sequence, ranges))
    if is_generating and (count is None or count > _FEW_YIELDS) and any(map(_is_a_yield, events_in(loop))):
        return Pace.ENDLESS
    return Pace.UNKNOWN if count is not None and count > _MAX_FIXED else pace


def _is_a_yield(event: Event) -> bool:
    return isinstance(event, Risk) and event.exception is CLOSED


def _indexes_a_sequence(counted: Obj) -> bool:
    limits = ingredients(tuple(counted.arguments.atoms()))
    return any(isinstance(atom, Derived) and atom.operator == "len" for atom in limits)


def _pace_of_while(loop: Loop, inside: list[Event]) -> Pace:
    if loop.is_counted and not loop.head.place.frame.on_yield:
        return Pace.LIMITED
    if any(isinstance(event, Change) and event.how in ("pop", "popleft") for event in inside):
        return Pace.UNKNOWN if loop.head.actor.is_spawned else Pace.LIMITED
    is_iterating = any(
        isinstance(event, Risk) and not _ADVANCERS.isdisjoint(event.callee) for event in inside
    )
    return Pace.UNKNOWN if is_iterating else Pace.ENDLESS


def _pace_of_stage(model: Model, get: Op, seen: frozenset[Atom]) -> Pace:
    """A stage of a pipeline passes on as much as it is given."""
    paces = [Pace.LIMITED if get.queues else Pace.UNKNOWN]
    for queue in get.queues:
        if not isinstance(queue.atom, Obj) or not queue.puts:
            paces.append(Pace.UNKNOWN)
        elif Pace not in queue.facts and queue.atom not in seen:
            queue.facts[Pace] = Pace.LIMITED  # the answer meanwhile, should the pipeline lead back here
            sources = [source_of(model, put, queue.atom, seen).pace for put in growth.growing_puts(queue)]
            queue.facts[Pace] = max(sources, default=Pace.LIMITED)
        if not looping.leaves_when_idle(queue, get):
            paces.append(min(Pace.UNKNOWN, queue.facts.get(Pace, Pace.LIMITED)))
    return max(paces)


def _pace_of_iterable(model: Model, atom: Atom, loop: Loop, seen: frozenset[Atom]) -> Pace:
    if isinstance(atom, Suspended) or loop.is_async:
        return Pace.ENDLESS
    if not isinstance(atom, Obj):
        return _pace_by_name(atom)
    if atom.kind == "generator":
        inner = {other for step in atom.growth for other in step.event.loops} - {loop, *atom.made.loops}
        return max((_pace(model, other, seen) for other in inner), default=Pace.LIMITED)
    if atom.kind in ("file", "counter", "socket"):
        return Pace.ENDLESS
    return Pace.LIMITED if atom.kind in (*CONTAINERS, "range", "arguments", "group") else Pace.UNKNOWN


def _pace_by_name(atom: Atom) -> Pace:
    """Of a value from unread code, only its name, or that of the call that returned it, is known."""
    origin = atom.origin if isinstance(atom, Unknown) else None
    named = origin.callee[:1] if isinstance(origin, Risk) else (atom,)
    name = next(
        (a.name for a in named if isinstance(a, External) or (isinstance(a, Unknown) and a.parent)), ""
    )
    if _STREAMS.fullmatch(name):
        return Pace.ENDLESS
    is_lazy = origin and (_LAZY.fullmatch(name) or any(map(_is_foreign_function, named)))
    return Pace.UNKNOWN if is_lazy else Pace.LIMITED


def _is_foreign_function(callee: Atom) -> bool:
    """A function of another library may well be a generator. The standard library's lazy ones are listed."""
    if isinstance(callee, External):
        return is_third_party(callee.name)
    return isinstance(callee, Unknown) and (callee.is_unbound or callee.is_parameter)

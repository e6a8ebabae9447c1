"""What limits how much is put on a queue, or submitted to an executor."""

from __future__ import annotations

import re
import sys
from enum import IntEnum
from typing import NamedTuple

from qlint.model.counts import rounds, times, total
from qlint.model.events import Change, Event, Loop, Op, Risk
from qlint.model.facts import checks, items, stopping
from qlint.model.paths import events_in, reaches, repeats_in
from qlint.model.queues import PROBES, Queue, blocks, patience
from qlint.model.resolve import resolve, taken_by
from qlint.model.values import CONTAINERS, Atom, Const, External, Obj, Suspended, Unknown, external, objects
from qlint.model.world import World

MAX_FIXED = 100_000
_FEW_YIELDS = 100
_STREAMS = re.compile(
    r"sys\.stdin.*|fileinput\.input|csv\.\w*[Rr]eader|itertools\.(?:cycle|repeat)|(?:gzip|bz2|lzma|io|codecs)\.open"
    r"|stdout|stderr|makefile|open|iter_(?:lines|content)|stream|listen"
)
_LAZY = re.compile(
    r"os\.(?:walk|scandir)|r?glob|iterdir|glob\.iglob|.*(?:iter|scan|cursor|execute|paginate).*"
)


class Pace(IntEnum):
    LIMITED = 0
    UNKNOWN = 1
    ENDLESS = 2


class Source(NamedTuple):
    pace: Pace
    event: Event  # the loop, or the put itself where it is callers that repeat it


def source_of(world: World, event: Op, shared: Obj, seen: frozenset[Atom] = frozenset()) -> Source:
    """What keeps `event` happening to one `shared` object."""
    loops = [loop for loop in event.loops if loop not in shared.made.loops and repeats_in(event, loop)]
    found = [Source(Pace.LIMITED, event)]
    for loop in loops:
        if not _is_paced(loop, event, shared):
            found.append(Source(_pace(world, loop, seen | {shared}), loop.head))
    if _is_called_at_will(event, shared):
        found.append(Source(Pace.UNKNOWN, event))
    return max(found, key=lambda source: source.pace)


def _is_called_at_will(event: Op, shared: Obj) -> bool:
    for actor in event.actor.ancestry():
        if actor is shared.made.actor:
            return False
        if actor.is_outside and not (actor.handle and actor.handle.stored("<once>")):
            starts_worker = event.actor is not actor and bool(event.actor.handle and event.actor.handle.home)
            return not starts_worker and not _is_worker_start(event)
    return False


def _is_worker_start(event: Op) -> bool:
    return bool(event.actor.handle and event.actor.handle.cls)


def _is_paced(loop: Loop, event: Op, shared: Obj) -> bool:
    """Whether each round waits for the other side: a reply, a join, a permit, or room."""
    for op in events_in(loop):
        if not isinstance(op, Op) or op is event:
            continue
        is_own = shared in op.targets
        if is_own and (op.method in ("join", "get") or (op.method in PROBES and op.result.tests)):
            return True
        if (
            op.method in ("result", "join")
            and not op.queues
            and objects(op.targets, "future", "task", "thread", "process", "group")
        ):
            return True
        if op.method == "put" and not is_own and blocks(op) and any(queue.bound for queue in op.queues):
            return True
        is_signal = op.method == "wait" and blocks(op) and not objects(op.targets, "condition")
        if is_signal or (op.seq > event.seq and op.method == "get" and op.queues and _is_reply(op, shared)):
            return True
    return False


def _is_reply(get: Op, requests: Obj) -> bool:
    repliers = {put.actor for queue in get.queues for put in queue.puts}
    return patience(get) != "never" and any(
        op.method == "get" and requests in op.targets for actor in repliers for op in actor.ops
    )


def _pace(world: World, loop: Loop, seen: frozenset[Atom]) -> Pace:
    inside = events_in(loop)
    upstream = [
        op for op in inside if isinstance(op, Op) and op.method == "get" and not objects(op.targets, "future")
    ]
    own = _pace_of_for(world, loop, seen) if loop.is_for else _pace_of_while(loop, inside)
    return min(own, max(_pace_of_stage(world, get, seen) for get in upstream)) if upstream else own


def _pace_of_for(world: World, loop: Loop, seen: frozenset[Atom]) -> Pace:
    pace = max(_pace_of_iterable(world, atom, loop, seen) for atom in world.dangers.returned(loop.iterable))
    if any(map(taken_by, resolve(loop.iterable, items=False))):
        return min(Pace.UNKNOWN, pace)
    count = rounds(loop).number
    is_generating = loop.head.place.frame.on_yield and objects(resolve(loop.iterable), "range")
    if is_generating and (count is None or count > _FEW_YIELDS):
        return Pace.ENDLESS
    return Pace.UNKNOWN if count is not None and count > MAX_FIXED else pace


def _pace_of_while(loop: Loop, inside: list[Event]) -> Pace:
    if loop.is_counted and not loop.head.place.frame.on_yield:
        return Pace.LIMITED
    if any(isinstance(event, Change) and event.how in ("pop", "popleft") for event in inside):
        return Pace.UNKNOWN if loop.head.actor.is_spawned else Pace.LIMITED
    is_iterating = any(isinstance(event, Risk) and external("next") in event.callee for event in inside)
    return Pace.UNKNOWN if is_iterating else Pace.ENDLESS


def _pace_of_stage(world: World, get: Op, seen: frozenset[Atom]) -> Pace:
    """A stage of a pipeline passes on as much as it is given."""
    paces = [Pace.LIMITED if get.queues else Pace.UNKNOWN]
    for queue in get.queues:
        if not isinstance(queue.atom, Obj) or not queue.puts:
            paces.append(Pace.UNKNOWN)
        elif "pace" not in queue.facts and queue.atom not in seen:
            queue.facts["pace"] = Pace.LIMITED
            sources = [source_of(world, put, queue.atom, seen).pace for put in growing_puts(queue)]
            queue.facts["pace"] = max(sources, default=Pace.LIMITED)
        if not stopping.leaves_when_idle(queue, get):
            paces.append(min(Pace.UNKNOWN, queue.facts.get("pace", Pace.LIMITED)))
    return max(paces)


def _pace_of_iterable(world: World, atom: Atom, loop: Loop, seen: frozenset[Atom]) -> Pace:
    if isinstance(atom, Suspended) or loop.is_async:
        return Pace.ENDLESS
    if isinstance(atom, Obj):
        if atom.kind == "generator":
            inner = {lp for growth in atom.growth for lp in growth.event.loops if lp not in atom.made.loops}
            return max(
                (_pace(world, other, seen) for other in inner if other is not loop), default=Pace.LIMITED
            )
        if atom.kind in ("file", "counter", "socket"):
            return Pace.ENDLESS
        return Pace.LIMITED if atom.kind in (*CONTAINERS, "range", "arguments", "group") else Pace.UNKNOWN
    origin = atom.origin if isinstance(atom, Unknown) else None
    named = origin.callee[:1] if isinstance(origin, Risk) else (atom,)
    name = next(
        (a.name for a in named if isinstance(a, External) or (isinstance(a, Unknown) and a.parent)), ""
    )
    if _STREAMS.fullmatch(name):
        return Pace.ENDLESS
    return Pace.UNKNOWN if origin and (_LAZY.fullmatch(name) or _is_foreign_function(named)) else Pace.LIMITED


def _is_foreign_function(callee: tuple[Atom, ...]) -> bool:
    """A function of another library may well be a generator. The standard library's lazy ones are listed."""
    return any(
        (
            isinstance(atom, External)
            and "." in atom.name
            and atom.name.partition(".")[0] not in sys.stdlib_module_names
        )
        or (isinstance(atom, Unknown) and (atom.is_unbound or atom.is_parameter))
        for atom in callee
    )


def is_throttled(event: Op, shared: Atom) -> bool:
    """Whether a semaphore, or a test of the size, comes first."""
    for op in event.actor.ops:
        is_permit = op.method == "acquire" and objects(op.targets, "semaphore")
        is_check = op.method in ("qsize", "full", "empty") and shared in op.targets and op.result.tests
        if op.seq < event.seq and (is_permit or is_check):
            return True
    return False


def growing_puts(queue: Queue) -> list[Op]:
    """The puts that add work: not a sentinel, a signal, or something borrowed being given back."""
    return [put for put in stopping.data_puts(queue) if not _is_signal(put) and not is_given_back(queue, put)]


def _is_signal(put: Op) -> bool:
    is_fixed = all(
        isinstance(atom, Const) or (isinstance(atom, Obj) and atom.kind in ("object", "member"))
        for atom in items.sent(put)
    )
    return is_fixed and not put.own_loops


def is_given_back(queue: Queue, put: Op) -> bool:
    return any(get.actor is put.actor and get.result in (*put.item, *items.sent(put)) for get in queue.gets)


def is_pool(queue: Queue) -> bool:
    """Stocked once by its maker, and from then on only borrowed from."""
    is_stocked = any(queue.made and put.actor is queue.made.actor and put.own_loops for put in queue.puts)
    return is_stocked and not any(
        stopping.is_repeated(queue, get) and get.actor.is_spawned for get in queue.gets
    )


def fits(queue: Queue) -> bool:
    """Whether all that is ever put fits within the limit."""
    if not queue.bound or not isinstance(queue.atom, Obj):
        return False
    puts = [put for put in queue.puts if not is_given_back(queue, put)]
    if any(_is_called_at_will(put, queue.atom) for put in puts):
        return False
    return total(times(put, queue.atom) for put in puts).exceeds(queue.bound) is False


def stays_in_one_thread(queue: Queue) -> bool:
    """Filled and read by the same code, or only ever polled by the callers that fill it."""
    actors = {op.actor for op in queue.ops}
    if len(actors) == 1 and queue.is_believed:
        return True
    is_polled = all(patience(get) == "never" or checks.checks_of(queue, get) for get in queue.gets)
    return queue.is_believed and is_polled and all(actor.kind in ("caller", "main") for actor in actors)


def is_fed_for_ever(queue: Queue) -> bool:
    return any(
        loop.is_endless and repeats_in(put, loop) and not _takes_in(loop)
        for put in queue.puts
        for loop in put.loops
    )


def _takes_in(loop: Loop) -> bool:
    return any(isinstance(event, Op) and event.method == "get" for event in events_in(loop))


def is_relentless(source: Source, put: Op) -> bool:
    """In a library, a loop that puts only now and then may be held back by something out of sight."""
    loop = getattr(source.event, "loop", None)
    if put.actor.origin.kind == "main" or loop not in put.own_loops:
        return put.actor.origin.kind == "main"
    return not reaches(loop.head, loop.head, lambda event: event is put or event.seq > loop.end)

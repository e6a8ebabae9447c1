"""Where an empty queue is taken to mean that the work is over."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from qlint.facts import checks, flags, looping, stopping, waiting
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Assume, Danger, End, Event, Op, Risk
from qlint.model.graph import events_between, events_in, guards
from qlint.model.order import is_started_by, precedes, share_a_loop
from qlint.model.paths import Step, follow, follow_lazily
from qlint.model.queues import PROBES, Queue, patience
from qlint.model.resolve import ingredients
from qlint.model.values import Atom, Const, Derived, Obj, Unknown


def waits_for_empty(queue: Queue) -> Iterator[tuple[Op, Op]]:
    """Loops that wait until the workers have taken everything, and then go on as if they had finished."""
    gets = [get for get in queue.gets if get.actor.is_spawned]
    for probe in queue.probes if gets else ():
        if not probe.own_loops or probe.actor in queue.consumers or not _tests_emptiness(probe):
            continue
        sentinels = (put for put in stopping.shutdown(queue).puts if precedes(put, probe))
        if any(sentinels) and queue.count(queue.consumers).number == 1:
            continue  # the sentinel is taken only once the work is done
        if _spins_until_empty(queue, probe) and not _goes_on_waiting(queue, probe, gets):
            yield probe, gets[0]


def doubts_of_spinning(probe: Op) -> Doubts:
    """It is plainest where that is all that the function waits for."""
    loop, frame = probe.own_loops[-1], probe.place.frame
    tests = (event for event in events_in(loop) if isinstance(event, Assume) and event.holds)
    later = events_between(probe.actor, loop.end + 1, probe.actor.exit.seq)
    does_more = any(isinstance(e, Op | Risk) and frame in e.place.frame.stack() for e in later)
    is_all = all(probe.result in ingredients(test.test) for test in tests) and not does_more
    return doubt(Doubt.TIMING) | doubt(Doubt.RECORD, unless=is_all)


def _tests_emptiness(probe: Op) -> bool:
    """As opposed to comparing the size with a limit, to slow a producer down."""
    if probe.method != "qsize":
        return probe.method == "empty" and probe.result.tests > 0
    formulas = [
        atom
        for event in events_between(probe.actor, probe.seq, probe.result.last_use)
        if isinstance(event, Assume)
        for atom in ingredients(event.test)
        if isinstance(atom, Derived) and any(probe.result in operand for operand in atom.operands)
    ]
    return probe.result.tests > 0 and all(f.operands[-1] in ((Const(0),), (probe.result,)) for f in formulas)


def _spins_until_empty(queue: Queue, probe: Op) -> bool:
    loop = probe.own_loops[-1]

    def is_outside(event: Event) -> bool:
        return not loop.head.seq <= event.seq <= loop.end

    while_busy = checks.outcomes(
        queue, probe, True, lambda event: is_outside(event) or queue.does(event, "put")
    )
    if any(step.event is not probe for step in while_busy):
        return False
    return all(step.event is not probe for step in checks.outcomes(queue, probe, False, is_outside))


def _goes_on_waiting(queue: Queue, probe: Op, gets: list[Op]) -> bool:
    """Whoever then joins the workers or the queue, or puts more, does not take the work to be over."""
    later = [op for op in probe.actor.ops if op.seq > probe.own_loops[-1].end]
    end = min((op.seq for op in later if any(op in get.actor.cancels for get in gets)), default=math.inf)
    joins_workers = all(any(wait in later and wait.seq < end for wait in get.actor.waits) for get in gets)
    return joins_workers or any(queue.does(op, "join", "put") for op in later)


def quits_on_empty(queue: Queue) -> Iterator[tuple[Op, Op]]:
    """Consumers that give up on finding nothing, each with a put that can still be under way."""
    probes = [probe for probe in queue.probes if probe.own_loops]
    for op in probes + (queue.gets if queue.type.family == "process" else []):
        if op.actor.is_outside and not any(is_started_by(put.actor, op.actor) for put in queue.puts):
            continue
        is_kept = isinstance(queue.atom, Obj) and (queue.atom.home or queue.atom.is_listed)
        made_in = queue.made.loops if queue.made and not is_kept else ()
        if not all(looping.is_bounded(loop) or loop in made_in for loop in op.actor.loops):
            continue  # another is started after it, and takes what is left
        put = next((put for put in queue.puts if _is_under_way(queue, put, op)), None)
        if not put or _only_clears(queue, op):
            continue
        if (steps := _on_finding_nothing(queue, op)) and _quits_unadvised(queue, op, steps):
            yield op, put


def _only_clears(queue: Queue, op: Op) -> bool:
    """A loop that throws the items away, and does nothing else, leaves no work undone when it stops."""
    events = list(events_in(op.own_loops[-1])) if op.own_loops else []
    gets = [event for event in events if queue.does(event, "get")]
    is_idle = not any(isinstance(event, Risk) for event in events)
    return bool(gets) and is_idle and all(get.is_whole_statement for get in gets)


def _looks_or_takes(queue: Queue, event: Event) -> bool:
    return queue.does(event, "get", *PROBES)


def _on_finding_nothing(queue: Queue, op: Op) -> list[Step]:
    """Where a consumer's loop goes when this check or `get` finds the queue empty."""
    is_use = partial(_looks_or_takes, queue)
    if op.method == "get":
        is_polling = patience(op) == "never" and op.failures and looping.is_repeated(queue, op)
        return follow(op, is_use, raising=op.failures[0]) if is_polling else []
    is_deciding = _tests_emptiness(op) and checks.decided_by(queue, op, "get")
    return checks.outcomes(queue, op, False, is_use) if is_deciding else []


def _quits_unadvised(queue: Queue, op: Op, steps: list[Step]) -> bool:
    """Whether the consumer ends without having learnt, before it looked, that the producers are done."""
    is_final = all(isinstance(step.event, End) for step in steps)
    if not is_final and (op.method == "get" or not _reads_flag_afterwards(queue, op, steps)):
        return False
    # A flag can outrun the items that a process has yet to flush.
    is_unflushed = queue.type.family == "process" and op.method == "get" and not op.actor.is_spawned
    return is_unflushed or not _reads_flag_first(queue, op)


def _producer_signals(queue: Queue) -> set[Atom]:
    """What shows that a producer has ended: its flags, and its thread."""
    handles = {put.actor.handle for put in queue.puts if put.actor.handle}
    return {flag for event in queue.model.flag_changes for flag in flags.set_by(event)} | handles


def _reads_flag_first(queue: Queue, op: Op) -> bool:
    """Whether the consumer comes here only once something else has told it to finish."""
    signals = _producer_signals(queue)
    in_loop = events_in(op.own_loops[-1]) if op.own_loops else ()
    before = (e for e in in_loop if isinstance(e, Assume) and e.statement is op.statement and e.seq < op.seq)
    if any(signals.intersection(flags.subjects(test)) for test in (*guards(op), *before)):
        return True
    earlier = (
        other for other in op.actor.ops if other.seq < op.seq and other.own_loops[-1:] != op.own_loops[-1:]
    )
    return any(
        other.method in ("wait", "result") or (other.method == "get" and other.own_loops) for other in earlier
    )


def _reads_flag_afterwards(queue: Queue, probe: Op, steps: list[Step]) -> bool:
    """`while not q.empty() or not done.is_set()`: the last item can arrive between the two."""
    if probe.place.event_loop or not any(isinstance(step.event, End) for step in steps):
        return False
    signals = _producer_signals(queue)
    rest_of_test = (
        e for e in events_in(probe.own_loops[-1]) if e.statement is probe.statement and e.seq > probe.seq
    )
    return any(isinstance(e, Assume) and signals.intersection(flags.subjects(e)) for e in rest_of_test)


def _is_under_way(queue: Queue, put: Op, check: Op) -> bool:
    producer, is_piped = put.actor, queue.type.family == "process"
    if producer in queue.consumers and (producer is not check.actor or not is_piped):
        return False
    if precedes(put, check):
        return is_piped and not queue.type.is_simple and _may_be_unflushed(put, check)
    is_known = not producer.is_outside or producer is check.actor.origin
    if isinstance(queue.atom, Unknown) or not is_known or producer is check.actor:
        return False
    may_be_over = producer.cancels or (producer.is_spawned and waiting.may_have_waited(producer, check))
    return not may_be_over and not _is_started_later(put, check)


def _may_be_unflushed(put: Op, check: Op) -> bool:
    """Only the end of the putting process flushes its feeder thread. The size is counted at once."""
    joins = (put.actor.process or put.actor).waits
    return check.method != "qsize" and not any(precedes(join, check) for join in joins)


def _is_started_later(put: Op, check: Op) -> bool:
    """Clearing a queue before its producer starts loses nothing."""
    return any(actor.start and precedes(check, actor.start) for actor in put.actor.ancestry())


class LateLook(NamedTuple):
    get: Op
    look: Op  # at whether the producer has ended
    put: Op
    doubts: Doubts


def looks_too_late(queue: Queue) -> LateLook | None:
    """A consumer that finds nothing, then sees that the producer has ended, and quits with no last sweep."""
    handles = {put.actor.handle: put for put in queue.puts if put.actor.kind in ("thread", "process")}
    for get in (get for get in queue.gets if handles and get.failures):
        asked = (op for op in get.actor.ops if op.method in ("is_alive", "done"))
        looks = [op for op in asked if not handles.keys().isdisjoint(op.targets)]
        is_late = all(op.seq > get.seq and share_a_loop(op.own_loops, get.own_loops) for op in looks)
        if (
            looks
            and is_late
            and not stopping.shutdown(queue).puts
            and (look := _last_look(queue, get, looks))
        ):
            put = next(put for handle, put in handles.items() if handle in look.targets)
            doubts = doubt(Doubt.TIMING) | doubt(Doubt.RECORD)
            return LateLook(get, look, put, doubts | doubt(Doubt.HARM, unless=_dawdles(queue, get, look)))
    return None


def _last_look(queue: Queue, get: Op, looks: list[Op]) -> Op | None:
    """The one that an empty queue leads to, and after which the consumer can leave."""
    is_use = partial(_looks_or_takes, queue)
    last = queue.last_event(get.actor)
    steps = follow(get, lambda e: is_use(e) or e in looks, raising=get.failures[0], end=looks[-1].seq)
    for look in looks:
        ends = follow_lazily([step for step in steps if step.event is look], is_use, end=last)
        if any(isinstance(end.event, End) for end in ends):
            return look
    return None


def _dawdles(queue: Queue, get: Op, look: Op) -> bool:
    """With nothing slow between the two, the producer would have to put and end in an instant."""
    dangers = queue.model.dangers

    def ends(event: Event) -> bool:
        is_slow = dangers.of(event).danger is Danger.STAND_IN and not getattr(event, "is_append", False)
        return event is look or queue.does(event, "get") or is_slow or dangers.takes_time(event)

    steps = follow(get, ends, raising=get.failures[0])
    return any(isinstance(step.event, Risk) and step.event.seq < look.seq for step in steps)

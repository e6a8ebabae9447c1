"""Where an empty queue is taken to mean that the work is over."""

from __future__ import annotations

from collections.abc import Iterator

from qlint.model.events import Assume, End, Event, Op
from qlint.model.facts import checks, stopping
from qlint.model.order import is_started_by, precedes
from qlint.model.paths import Step, events_in, follow, guards
from qlint.model.queues import PROBES, Queue, patience
from qlint.model.resolve import ingredients
from qlint.model.values import Const, Derived, Unknown


def _tests_emptiness(probe: Op) -> bool:
    """As opposed to comparing the size with a limit, to slow a producer down."""
    if probe.method != "qsize":
        return probe.method == "empty" and probe.result.tests > 0
    formulas = [
        atom
        for event in probe.actor.events
        if isinstance(event, Assume)
        for atom in ingredients(event.test)
        if isinstance(atom, Derived) and any(probe.result in operand for operand in atom.operands)
    ]
    return probe.result.tests > 0 and all(f.operands[-1] in ((Const(0),), (probe.result,)) for f in formulas)


def waits_for_empty(queue: Queue) -> Iterator[tuple[Op, Op]]:
    """Loops that wait until the workers have taken everything, and then go on as if they had finished."""
    for probe in queue.probes:
        workers = [get for get in queue.gets if get.actor.is_spawned and get.actor is not probe.actor]
        if (
            not workers
            or not probe.own_loops
            or probe.actor in queue.consumers
            or not _tests_emptiness(probe)
        ):
            continue
        loop = probe.own_loops[-1]

        def is_outside(event: Event) -> bool:
            return not loop.head.seq <= event.seq <= loop.end  # noqa: B023

        while_busy = checks.outcomes(
            queue, probe, True, lambda event: is_outside(event) or queue.does(event, "put")
        )
        when_empty = checks.outcomes(queue, probe, False, is_outside)
        if any(step.event is not probe for step in while_busy) or any(
            step.event is probe for step in when_empty
        ):
            continue
        later = [op for op in probe.actor.ops if op.seq > loop.end]
        is_waited_for = all(any(wait in later for wait in get.actor.waits) for get in workers)
        if not is_waited_for and not any(queue.does(op, "join", "put") for op in later):
            yield probe, workers[0]


def quits_on_empty(queue: Queue) -> Iterator[tuple[Op, Op]]:
    """Consumers that give up for good on finding nothing, each with a put that can still be under way."""
    exits: list[tuple[Op, list[Step]]] = []

    def is_use(event: Event) -> bool:
        return queue.does(event, "get", *PROBES)

    for probe in queue.probes:
        if _tests_emptiness(probe) and probe.own_loops and checks.decided_by(queue, probe, "get"):
            exits.append((probe, checks.outcomes(queue, probe, False, is_use)))
    for get in queue.gets if queue.type.family == "process" else ():
        if patience(get) == "never" and get.failures and stopping.is_repeated(queue, get):
            exits.append((get, follow(get, is_use, raising=get.failures[0])))
    for op, steps in exits:
        if op.actor.is_outside and not any(is_started_by(put.actor, op.actor) for put in queue.puts):
            continue
        is_final = bool(steps) and all(isinstance(step.event, End) for step in steps)
        is_late_flag = not is_final and op.method != "get" and _reads_flag_afterwards(queue, op, steps)
        is_unflushed = queue.type.family == "process" and op.method == "get" and not op.actor.is_spawned
        if (is_final or is_late_flag) and (is_unflushed or not _reads_flag_first(queue, op)):
            if put := next((put for put in queue.puts if _is_under_way(queue, put, op)), None):
                yield op, put


def _producer_signals(queue: Queue) -> set[object]:
    """What shows that a producer has ended: its flags, and its thread."""
    producers = {put.actor for put in queue.puts}
    flags = {flag for event in queue.world.flag_changes for flag in stopping.signalled(event)}
    return flags | {actor.handle for actor in producers if actor.handle}


def _reads_flag_first(queue: Queue, op: Op) -> bool:
    """Whether the consumer comes here only once something else has told it to finish."""
    signals = _producer_signals(queue)
    if any(signals.intersection(stopping.subjects(guard)) for guard in guards(op)):
        return True
    earlier = [
        other for other in op.actor.ops if other.seq < op.seq and other.own_loops[-1:] != op.own_loops[-1:]
    ]
    return any(
        other.method in ("wait", "result") or (other.method == "get" and other.own_loops) for other in earlier
    )


def _reads_flag_afterwards(queue: Queue, probe: Op, steps: list[Step]) -> bool:
    """`while not q.empty() or not done.is_set()`: the last item can arrive between the two."""
    signals = _producer_signals(queue)
    is_same_test = [
        e for e in events_in(probe.own_loops[-1]) if isinstance(e, Assume) and e.statement is probe.statement
    ]
    has_flag = any(e.seq > probe.seq and signals.intersection(stopping.subjects(e)) for e in is_same_test)
    return has_flag and not probe.place.event_loop and any(isinstance(step.event, End) for step in steps)


def _is_under_way(queue: Queue, put: Op, check: Op) -> bool:
    if put.actor in queue.consumers and (put.actor is not check.actor or queue.type.family != "process"):
        return False
    if queue.type.family == "process" and not queue.type.is_simple and precedes(put, check):
        # Only the end of the putting process flushes its feeder thread. The size is counted at once.
        return check.method != "qsize" and not any(
            precedes(wait, check) for wait in (put.actor.process or put.actor).waits
        )
    is_known = not put.actor.is_outside or put.actor is check.actor.origin
    if isinstance(queue.atom, Unknown) or not is_known or put.actor is check.actor:
        return False
    is_stopped = put.actor.is_spawned and stopping.may_have_waited(put.actor, check)
    return (
        not precedes(put, check)
        and not _is_started_later(put, check)
        and not is_stopped
        and not put.actor.cancels
    )


def _is_started_later(put: Op, check: Op) -> bool:
    """Clearing a queue before its producer starts loses nothing."""
    return any(actor.start and precedes(check, actor.start) for actor in put.actor.ancestry())

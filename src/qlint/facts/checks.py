"""Size checks: what `empty()`, `full()` and `qsize()` decide, and who can make the answer stale."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from qlint import library
from qlint.facts import threads
from qlint.model.conditions import VALUE, Given, Known
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Event, Op
from qlint.model.graph import events_between
from qlint.model.handlers import catches, is_caught
from qlint.model.order import overlap, share_a_lock
from qlint.model.paths import Step, follow, may_come_to, reaches, step_at
from qlint.model.queues import PROBES, Queue, blocks, fact, one_at_each_place
from qlint.model.values import const


class Race(NamedTuple):
    probe: Op
    act: Op
    rival: Op | None  # None where it can only be in unread code

    @property
    def doubts(self) -> Doubts:
        """None if the code runs both sides, or at least starts the rival itself."""
        if self.rival is None or (self.rival.actor.is_outside and self.act.actor.is_outside):
            return doubt(Doubt.RIVAL)
        rival, actor = self.rival.actor, self.act.actor
        is_run = not (rival.is_outside or actor.is_outside) or (
            rival.is_spawned and rival.origin is actor.origin
        )
        has_limit = self.act.method == "get" or any(queue.bound for queue in self.act.queues)
        # Mostly harmless: a put that has to wait after all, and `Empty` in a sweep.
        is_felt = (self.act.method == "get" if blocks(self.act) else rival is actor) and not self._has_margin
        return (
            doubt(Doubt.CALLER, unless=is_run)
            | doubt(Doubt.COUNT, unless=has_limit)
            | doubt(Doubt.RECORD, unless=is_felt)
        )

    @property
    def _has_margin(self) -> bool:
        """Whether the check asks for more than the one item, so that all of them must go in between."""
        probe, act = self.probe, self.act
        if act.method != "get":
            return False
        if probe.method != "qsize":
            return probe.method == "full"
        with_one = step_at(probe, {(probe.result, VALUE): Given(const(1))})
        return not reaches(with_one, act, lambda event: _is_a_check(act.queues[0], event))


def _reading(probe: Op, is_high: bool) -> Known:
    """Suppose that the queue is very full, or empty."""
    value = {"empty": not is_high, "full": is_high, "qsize": math.inf if is_high else 0}[probe.method]
    return {(probe.result, VALUE): Given(const(value))}


def _is_a_check(queue: Queue, event: Event) -> bool:
    return isinstance(event, Op) and queue.does(event, *PROBES) and event.result.tests > 0


def outcomes(queue: Queue, probe: Op, is_high: bool, until: Callable[[Event], bool]) -> list[Step]:
    """Where the code goes on such an answer, as far as its next check."""

    def stops(event: Event) -> bool:
        return _is_a_check(queue, event) or until(event)

    return follow(probe, stops, _reading(probe, is_high), end=queue.last_event(probe.actor))


@fact
def decided_by(queue: Queue, probe: Op, method: str) -> list[Op]:
    """The gets, or the puts, that happen or not according to this check."""
    is_possible = any(op.actor is probe.actor for op in queue.calls(method))
    if not probe.result.tests or not is_possible or (method == "put" and probe.method == "empty"):
        return []

    if not may_come_to(
        probe, lambda event: queue.does(event, method), lambda event: _is_a_check(queue, event)
    ):
        return []

    def ends(is_high: bool) -> set[Event]:
        return {step.event for step in outcomes(queue, probe, is_high, lambda e: queue.does(e, method))}

    go = ends(is_high=method == "get")
    acts = [event for event in go if isinstance(event, Op) and event.method == method]
    stay = ends(is_high=method != "get") if acts else set()
    return sorted((act for act in acts if act not in stay or stay - go), key=lambda act: act.seq)


def checks_of(queue: Queue, act: Op) -> list[Op]:
    """The checks that decide whether this `get` or `put` happens."""
    return [p for p in queue.probes if p.actor is act.actor and act in decided_by(queue, p, act.method)]


def is_failure_handled(op: Op) -> bool:
    return not blocks(op) and all(is_caught(op, exception) for exception in op.failures)


def races(queue: Queue, method: str) -> Iterator[Race]:
    """Checks whose answer can go stale before the `get` or `put` that relies on it."""
    for probe in queue.probes:
        exposed = [act for act in queue.calls_by(probe.actor, method) if not is_failure_handled(act)]
        for act in decided_by(queue, probe, method) if exposed else ():
            if act not in exposed:
                continue
            is_atomic = not act.place.event_loop or not _suspends_between(probe, act)
            if is_atomic and queue.type.family == "asyncio":
                continue
            if _is_among_greenlets(queue, method) and not _switches_between(queue, probe, act):
                continue
            rivals = [
                rival
                for rival in queue.calls(method)
                if _are_concurrent(queue, act, rival)
                and not share_a_lock(probe, act, rival)
                and not (is_atomic and _is_on_a_loop(act) and _is_on_a_loop(rival))
            ]
            if rivals:
                yield min((Race(probe, act, rival) for rival in rivals), key=lambda race: len(race.doubts))
            elif (
                queue.has_an_end_elsewhere
                and not share_a_lock(probe, act)
                and not (is_atomic and _is_on_a_loop(act))
            ):
                yield Race(probe, act, None)


def _is_among_greenlets(queue: Queue, method: str) -> bool:
    spawned = [op.actor for op in queue.calls(method) if op.actor.is_spawned]
    return queue.type.is_cooperative or (bool(spawned) and all(actor.is_greenlet for actor in spawned))


def _switches_between(queue: Queue, probe: Op, act: Op) -> bool:
    steps = follow(
        probe, lambda event: event is act or event is probe or threads.may_switch(queue.model, event)
    )
    return reaches([step for step in steps if step.event not in (act, probe)], act, lambda e: e is probe)


def _are_concurrent(queue: Queue, act: Op, rival: Op) -> bool:
    """Two methods that only outside code calls are believed to be called in turn."""
    both_outside = all(op.actor.kind == "caller" and not op.actor.called_on for op in (act, rival))
    # Two ways in to one reader, each by another call, are alternatives.
    is_lone_reader = (
        act.place.frame.function
        and act.actor.origin is not rival.actor.origin
        and act.place.frame.function.node is getattr(rival.place.frame.function, "node", None)
    )
    is_copied = act.actor.process is not rival.actor.process and queue.type.family == "thread"
    return not (both_outside or is_lone_reader or is_copied) and overlap(act, rival, queue.atom)


def _is_on_a_loop(op: Op) -> bool:
    """There code is only interrupted at an `await`. The loop also calls a protocol's methods."""
    instance = op.actor.instance
    bases = instance.cls.foreign_bases if instance and instance.cls else ()
    return op.place.event_loop is not None or any(base in library.PROTOCOLS for base in bases)


def guarding_checks(queue: Queue) -> Iterator[tuple[Op, str]]:
    """Each check that decides a `get`, with why it would be safe if it is in no race."""
    for probe in one_at_each_place(queue.probes):
        for get in decided_by(queue, probe, "get")[:1]:
            if is_failure_handled(get):
                yield probe, "`Empty` is handled"
            elif share_a_lock(probe, get):
                yield probe, "the takers hold one lock"
            else:
                yield probe, "nothing else takes from it in between"


def _suspends_between(probe: Op, act: Op) -> bool:
    answer = _reading(probe, is_high=act.method == "get")
    steps = follow(probe, lambda event: event is act or event is probe or event.suspends, answer)
    pauses = [step for step in steps if step.event.suspends and step.event is not act]
    return reaches(pauses, act, lambda event: event is probe)


def was_just_refused(queue: Queue, op: Op) -> bool:
    """Whether the opposite call has just failed on an event loop, which tells the size as a check would."""
    if queue.type.family != "asyncio" or not op.place.caught:
        return False
    opposite = queue.calls_by(op.actor, "put" if op.method == "get" else "get")
    tried = next((other for other in reversed(opposite) if other.seq < op.seq), None)
    is_refusal = tried and any(catches(op.place.caught, failure[:1]) for failure in tried.failures)
    between = events_between(op.actor, tried.seq + 1, op.seq) if tried else ()
    return bool(is_refusal) and not any(event.suspends and event.place.caught for event in between)


def is_asserted(queue: Queue, op: Op) -> bool:
    """Whether the last thing done to the queue is to assert its size."""
    earlier = [other for other in queue.calls_by(op.actor, "put", "get", *PROBES) if other.seq < op.seq]
    last = earlier[-1] if earlier and earlier[-1].own_loops == op.own_loops else None
    return last is not None and last.method in PROBES and getattr(last.statement, "keyword", "") == "assert"

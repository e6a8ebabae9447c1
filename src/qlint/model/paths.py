"""The one walker over the graph of events. Every question about paths is asked through `follow`."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from qlint.library import ANY_ERROR, SIGNALS, Lineage
from qlint.model import states
from qlint.model.conditions import IS_SET, UNDER_LOCK, VALUE, Given, Judge, Known, lesson
from qlint.model.events import (
    Assume,
    Bind,
    Change,
    Danger,
    Detour,
    Dispatch,
    End,
    Event,
    Loop,
    LoopHead,
    Op,
    Resume,
    Risk,
    Yield,
)
from qlint.model.graph import dominators, events_between, guards
from qlint.model.handlers import catches
from qlint.model.resolve import ingredients
from qlint.model.states import ROUTES
from qlint.model.values import ELEMENT, Atom, Derived, Unknown, Values, const

_MEETINGS = frozenset({LoopHead, Detour, End})  # they are also reached by ways that `previous` leaves out
_SUBJECT = itemgetter(0)


class Failure(NamedTuple):
    """One way for an event to raise."""

    event: Event
    exception: Lineage
    danger: Danger
    cause: Event | None = None  # where it arises, if that is in a callee

    @property
    def site(self) -> Event:
        return site_of(self.event)

    @property
    def is_signal(self) -> bool:
        """Whether it is an exception that steers the program, and no error."""
        return self.exception[0] in SIGNALS


def site_of(event: Event) -> Event:
    """The call that a reader of the queue's code sees, however deep inside it the event is."""
    while (
        (frame := event.place.frame).call
        and not frame.has_ops
        and frame.depth > (frame.call.actor.kind != "main")
    ):
        event = frame.call
    return event


class Step(NamedTuple):
    event: Event
    known: Known
    failure: Failure | None = None  # the latest error on the way here, even if it was caught
    thrown: Lineage | None = None  # the exception in flight

    @property
    def is_death(self) -> bool:
        return self.event is self.event.actor.death


Throws = Callable[[Event], Iterable[Failure]]
Start = Event | Step | list[Step]  # several share one walk


def follow(
    start: Start,
    until: Callable[[Event], bool],
    known: Known | None = None,
    throws: Throws | None = None,
    raising: Lineage | None = None,
    end: float = math.inf,
) -> list[Step]:
    """Where the paths from `start` first meet an event that `until` accepts, or the actor's end.

    A `raise`, and a queue's own Empty, Full or timeout, are always followed. `throws` adds other errors.
    With `raising`, it is `start` itself that fails. A path that gets past `end` counts as ended.
    """
    steps = follow_lazily(start, until, known, throws, raising, end, is_deep=False)
    return sorted(steps, key=lambda step: (step.event.seq, step.failure.event.seq if step.failure else 0))


def follow_lazily(
    start: Start,
    until: Callable[[Event], bool],
    known: Known | None = None,
    throws: Throws | None = None,
    raising: Lineage | None = None,
    end: float = math.inf,
    *,
    is_deep: bool = True,
) -> Iterator[Step]:
    """The same, for a question that one path can settle. `is_deep` takes each to its end in turn."""
    start = step_at(start, known or {}) if isinstance(start, Event) else start
    frontier = _Frontier(end, is_deep)
    for first in start if isinstance(start, list) else [start]:
        if raising:
            frontier.add([first._replace(event=first.event.place.on_error, thrown=raising)], first.event)
        else:
            frontier.add([first._replace(event=event) for event in first.event.next], first.event)
    ready = frontier.ready
    while ready or frontier.advance():
        step = ready.pop()
        event = step.event
        if type(event) is End or (not step.thrown and until(event)):
            yield step
        else:
            frontier.add(_successors(step, until, throws), event)


class _Frontier:
    """Holds paths back where they meet, in the order of the code, so that they go on from there as few."""

    def __init__(self, end: float, is_deep: bool) -> None:
        self._end, self._is_deep = end, is_deep
        self.ready: list[Step] = []
        self._rounds = 0  # how often the paths under way have gone round a loop
        self._order: list[tuple[int, int]] = []
        self._waiting: dict[tuple[int, int], list[Step]] = {}
        self._seen: dict[object, list[Known]] = {}

    def add(self, steps: Iterable[Step], source: Event) -> None:
        for step in steps:
            event = step.event
            if event.seq > self._end and not step.thrown:
                step = Step(event := event.actor.exit, {}, step.failure)
            if len(event.previous) == 1 and type(event) not in _MEETINGS:
                self.ready.append(step)
            elif self._is_deep:
                self._admit([step])
            else:
                place = (self._rounds + (type(event) is LoopHead and event.seq <= source.seq), event.seq)
                if place not in self._waiting:
                    heappush(self._order, place)
                self._waiting.setdefault(place, []).append(step)

    def advance(self) -> bool:
        """Let the paths at the earliest meeting go on. False if none is left."""
        while self._order and not self.ready:
            self._rounds, _ = place = heappop(self._order)
            self._admit(self._waiting.pop(place))
        return bool(self.ready)

    def _admit(self, steps: list[Step]) -> None:
        alike: dict[object, list[tuple[Known, Step]]] = {}
        for step in steps:
            event, known, failure, thrown = step
            sort: object = (event, thrown, failure and _sort_of(failure, thrown))
            alike.setdefault(sort, []).append((_still_of_use(known, event), step))
        for sort, arrivals in alike.items():
            for known, step in states.admit(arrivals, self._seen.setdefault(sort, [])):
                self.ready.append(step if known is step.known else Step(step.event, known, *step[2:]))


def _still_of_use(known: Known, event: Event) -> Known:
    for subject, _ in known:
        if subject.last_use < event.seq:
            return {key: value for key, value in known.items() if key[0].last_use >= event.seq}
    return known


def _sort_of(failure: Failure, thrown: Lineage | None) -> object:
    """Errors in flight are told apart, so that each one's end is found. Those that were caught are lumped."""
    return failure.event if thrown and failure.danger >= Danger.CALL else failure.danger


def _successors(step: Step, until: Callable[[Event], bool], throws: Throws | None) -> Iterator[Step]:
    event, known, failure, thrown = step
    if type(event) is Assume:
        if _outcome(event, known) is (not event.holds):
            return
    elif type(event) is Risk and event.danger is Danger.RAISE:
        is_same = event.is_rethrow and event.exception is ANY_ERROR
        exception = known.get((ROUTES, "caught"), event.exception) if is_same else event.exception
        is_passed_on = event.is_rethrow or (failure and _wraps(event, failure))
        cause = failure if is_passed_on else Failure(event, exception, Danger.RAISE)
        yield Step(event.place.on_error, known, cause, exception)
    elif type(event) is Risk or type(event) is Op or type(event) is Yield:
        for exception in event.failures + event.endings if type(event) is Op else ():
            yield Step(event.place.on_error, known, failure, exception)
        for cause in throws(event) if throws else ():
            yield Step(event.place.on_error, known, cause, cause.exception)
    elif type(event) is Dispatch:
        yield from _dispatch(step, event)
        return
    elif type(event) is Detour:
        known = known | {(ROUTES, event.block): (event.route, thrown)}
    elif type(event) is Resume:
        came_by = known.get((ROUTES, event.block))  # unknown to a path that starts in the cleanup
        route, thrown = came_by or (None, None)
        if route is not event.route and (came_by or event.route == "error"):
            return
        known = {key: value for key, value in known.items() if key != (ROUTES, event.block)}
        if thrown:
            yield Step(event.place.on_error, known, failure, thrown)
            return
    known = _after(event, known)
    for following in event.next:
        while (
            len(following.next) == len(following.previous) == 1
            and _is_inert(following, throws)
            and not until(following)
        ):
            following = following.next[0]
        yield Step(following, known, failure)


def _wraps(statement: Risk, failure: Failure) -> bool:
    """A handler round a loop that raises an error of its own only renames the one that ended the loop."""
    is_outside = len(statement.own_loops) < len(failure.event.own_loops)
    return bool(statement.place.caught) and is_outside and statement.exception[0] not in SIGNALS


def _is_inert(event: Event, throws: Throws | None) -> bool:
    """Most events change nothing for a path, and are stepped over without bookkeeping."""
    if type(event) is Bind:
        return not event.slot.tests
    if type(event) is Risk:
        return not throws or not event.danger
    return type(event) in (Event, Change)


def _outcome(assume: Assume, known: Known) -> bool | None:
    """Most tests depend on nothing that the path knows, and come out the same on every path."""
    if assume.reading is None:
        subjects: set[Atom] = set()
        for atom in ingredients(assume.test):
            while isinstance(atom, Unknown) and atom not in subjects:
                subjects.add(atom)
                subjects.update(atom.origin.targets if isinstance(atom.origin, Op) else ())
                atom = atom.parent or atom
        assume.reading = (subjects, Judge({}).truth(assume.test), lesson(assume.test, assume.holds))
    subjects, usual, _ = assume.reading
    return usual if subjects.isdisjoint(map(_SUBJECT, known)) else Judge(known).truth(assume.test)


def _dispatch(step: Step, dispatch: Dispatch) -> Iterator[Step]:
    thrown = step.thrown or ANY_ERROR
    for names, handler in dispatch.handlers:
        is_caught = catches(names, thrown)
        if is_caught or (thrown is ANY_ERROR and not SIGNALS.issuperset(names)):
            is_signal = thrown[0] in SIGNALS
            known = step.known | {(ROUTES, "caught"): thrown} if is_signal else step.known
            yield Step(handler, known, step.failure)
        if is_caught:
            return
    yield step._replace(event=dispatch.place.on_error)


def _after(event: Event, known: Known) -> Known:
    """What is known once `event` has happened."""
    if isinstance(event, Bind) and event.slot.tests and event.slot.key != ELEMENT:
        values = _bound(Judge(known), event.values) if known else event.values
        known = _without(known, event.slot)
        if isinstance(values, Given) or event.slot not in values:
            known[event.slot, VALUE] = values
    elif isinstance(event, Assume):
        if UNDER_LOCK in known:
            return known | lesson(event.test, event.holds, is_under_lock=True)
        if learned := (event.reading[2] if event.reading else lesson(event.test, event.holds)):
            return known | learned
    elif isinstance(event, LoopHead) and known:
        return {key: value for key, value in known.items() if key[0].born < event.seq}
    elif isinstance(event, Op) and event.method in ("set", "clear"):
        return known | {(target, IS_SET): event.method == "set" for target in event.targets}
    return known


def _bound(judge: Judge, values: Values) -> Values:
    """The outcome of a comparison outlasts what is known of its operands."""
    is_comparison = (
        len(values) == 1 and isinstance(values[0], Derived) and values[0].operator in ("is", "==", "not")
    )
    outcome = judge.truth(values) if is_comparison else None
    return judge.narrow(values) if outcome is None else const(outcome)


def _without(known: Known, slot: Unknown) -> Known:
    return {key: value for key, value in known.items() if key[0] is not slot}


def known_at(event: Event) -> Known:
    """What the code has settled since the current round of its loop began."""
    loop = event.own_loops[-1] if event.own_loops else None
    remembered, oldest = (loop.known, loop.head.seq) if loop else (event.actor.known, 0)
    chain = [event]
    for above in () if event in remembered else dominators(event):
        if above.seq < oldest:
            break
        chain.append(above)
        if above in remembered:
            break
    known = remembered.get(chain[-1], {})
    for above, below in pairwise(reversed(chain)):
        known = _after(above, known)
        if len(below.previous) > 1 or below.seq > above.seq + 1:
            between = events_between(event.actor, above.seq + 1, below.seq)
            changed = {other.slot for other in between if type(other) is Bind} if known else set()
            known = {
                key: value
                for key, value in known.items()
                if key[0] not in changed and key[0].last_use >= below.seq
            }
        remembered[below] = known
    return known


def step_at(event: Event, supposed: Known) -> Step:
    """The start of a path that knows what the code has settled there, and supposes more."""
    return Step(event, known_at(event) | supposed)


def is_ruled_out(event: Event) -> bool:
    """Whether the tests on the way to it contradict each other. Stores are left out, as others undo them."""
    for test in guards(event):
        answers = {key: answer for key, answer in known_at(test).items() if key[1] not in (VALUE, IS_SET)}
        if answers and _outcome(test, answers) is (not test.holds) and _outcome(test, {}) is None:
            return True
    return False


def reaches(start: Start, target: Event, avoiding: Callable[[Event], bool] = lambda _: False) -> bool:
    end = target.own_loops[0].end if target.own_loops else target.seq
    steps = follow_lazily(
        start, lambda event: event is target or avoiding(event), end=math.inf if type(target) is End else end
    )
    return any(step.event is target for step in steps)


def may_come_to(start: Event, is_goal: Callable[[Event], bool], until: Callable[[Event], bool]) -> bool:
    """By any branch and any error. Far cheaper than `follow`, which can find no more."""
    pending: list[Event] = [start] if type(start) is Dispatch else [*start.next]
    seen = set(pending)
    while pending:
        event = pending.pop()
        if is_goal(event):
            return True
        if not until(event):
            handlers = (first for _, first in event.handlers) if type(event) is Dispatch else ()
            for following in (*event.next, *handlers, event.place.on_error):
                if following not in seen:
                    seen.add(following)
                    pending.append(following)
    return False


def repeats_in(event: Event, loop: Loop) -> bool:
    """Whether the loop can go round again after `event`. A loop that retries until it succeeds does not."""
    if loop not in event.own_loops:
        return True
    if event not in loop.repeaters:
        loop.repeaters[event] = reaches(
            event, loop.head, lambda later: not loop.head.seq <= later.seq <= loop.end
        )
    return loop.repeaters[event]

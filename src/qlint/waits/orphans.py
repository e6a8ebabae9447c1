"""Gets that go on after their waiter has left, and swallow the next item."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint import library
from qlint.facts import items, workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, End, Event, Op, Risk
from qlint.model.graph import dominators
from qlint.model.paths import follow
from qlint.model.queues import Queue, blocks, patience
from qlint.model.resolve import contents, resolve
from qlint.model.values import ELEMENT, NONE, Atom, Function, Unknown, objects, union_all
from qlint.model.workers import raced_by


class Orphan(NamedTuple):
    get: Op
    left_at: Event
    reason: str
    doubts: Doubts


def of(queue: Queue) -> Iterator[Orphan]:
    for get in () if queue.closings else queue.gets:
        job = get.actor
        if get.is_detached:
            found = _left_pending(queue, get, get.result, get)
        elif job.kind == "task" and job.handle and job.start and _gives_its_item(get):
            found = _left_pending(queue, get, job.handle, job.start)
        else:
            found = _left_in_a_thread(queue, get)
        if found:
            yield found


def _gives_its_item(get: Op) -> bool:
    """Whether its task does nothing but take one item, and return it."""
    is_all = get.actor.ops == [get] and not get.own_loops and not get.place.is_offloaded
    return is_all and getattr(get.statement, "keyword", "") == "return"


def _left_in_a_thread(queue: Queue, get: Op) -> Orphan | None:
    """Neither a timeout nor a cancellation reaches a thread."""
    for wait in _waits_for(get) if blocks(get) and queue.type.family != "asyncio" else ():
        is_timed = wait.place.has_deadline or (wait is not get and patience(wait) == "timed")
        if is_timed and not _is_kept(get.actor):
            return Orphan(get, wait, "the timeout ends the wait, but not the thread", doubt(Doubt.TIMING))
        has_sentinel = any(all(map(items.is_fixed, items.sent(put))) for put in queue.puts)
        if wait.actor.cancels and not has_sentinel:
            doubts = doubt(Doubt.TIMING) | doubt(Doubt.RECORD)
            return Orphan(get, wait.actor.cancels[0], "cancelling ends the task, but not the thread", doubts)
    return None


def _waits_for(get: Op) -> list[Op]:
    """The `await`s of a thread whose whole job is this one `get`."""
    if get.place.is_offloaded:
        return [get] if all(loop.head.place.event_loop for loop in get.own_loops) else []
    job = get.actor
    is_whole_job = job.kind == "thread" and [op for op in job.ops if op.queues] == [get] and not get.own_loops
    return [wait for wait in job.waits if is_whole_job and wait.is_awaited]


def _is_kept(job: Actor) -> bool:
    """Whether its future is waited for again, as a shielded one can be."""
    is_stored = job.handle and job.handle.home
    is_repeated = len(job.waits) > 1 or any(len(op.loops) > len(job.loops) for op in job.waits)
    return job.kind == "thread" and bool(is_stored or is_repeated)


def _left_pending(queue: Queue, get: Op, task: Atom, start: Event) -> Orphan | None:
    """`asyncio.wait` cancels nothing, neither when it returns nor when it is itself cancelled."""
    reader = start.actor
    race = next((op for op in reader.ops if op.seq > start.seq and task in raced_by(op)), None)
    cancels = [op for op in queue.model.ops if race and op.method == "cancel" and _may_be_of(op, task, race)]
    if not race or any(op.actor is not reader for op in cancels) or _is_handed_on(task, race):
        return None
    doubts = doubt(Doubt.TIMING) | doubt(Doubt.HARM, unless=_is_wanted_later(queue, start))
    # A cancel under a test, or in a loop over what is pending, is taken to cover the case that it is for.
    if not cancels and start.own_loops == race.own_loops and start in dominators(race):
        return Orphan(get, race, "`asyncio.wait()` returns and leaves it pending", doubts)
    is_request = race.place.has_deadline or reader.is_outside
    if not is_request and not (workers.is_cancelled(reader) and len(queue.consumers) > 1):
        return None
    steps = follow(race, cancels.__contains__, raising=library.CANCELLED)
    if all(isinstance(step.event, End) for step in steps):
        doubts |= doubt(Doubt.RECORD, unless=_outlives(queue, reader) and not _serves(race))
        return Orphan(get, race, "cancelling `asyncio.wait()` leaves it pending", doubts)
    return None


def _serves(race: Op) -> bool:
    """A loop that handles each item itself is cancelled to end it, and not to try again later."""
    functions = (frame.function for frame in race.place.frame.stack() if frame.function)
    is_returned = race.actor.exit.previous and race.actor.returned not in (NONE, ())
    is_passed_out = is_returned or any(function.node.code.is_generator for function in functions)
    return bool(race.own_loops) and not (is_passed_out or race.place.has_deadline)


def _is_handed_on(task: Atom, race: Op) -> bool:
    """Whether the task goes to a helper that was not entered, and may cancel it."""
    calls = (call for call in race.actor.events if isinstance(call, Risk) and call.seq > race.seq)
    own = (call for call in calls if any(isinstance(callee, Function) for callee in call.callee))
    return any(task in contents(call.arguments.atoms(), 1) for call in own)


def _outlives(queue: Queue, reader: Actor) -> bool:
    """Whether the same queue serves the next reader, as opposed to being made anew with each."""
    home = getattr(queue.atom, "home", None)
    is_made_again = home and home.parent and len(objects(home.parent.stored(home.key), "queue")) > 1
    return not is_made_again and not (queue.made and queue.made.actor is reader)


def _may_be_of(cancel: Op, task: Atom, race: Op) -> bool:
    groups = objects(cancel.targets, "group")
    atoms = resolve(union_all((cancel.receiver, *(group.stored(ELEMENT) for group in groups))), items=False)
    return task in atoms or any(isinstance(a, Unknown) and a.root is race.result for a in atoms)


def _is_wanted_later(queue: Queue, start: Event) -> bool:
    """Whether anyone would have taken the item that is swallowed."""
    made_in = queue.made.loops if queue.made else ()
    is_at_will = start.actor.is_outside and not (queue.made and queue.made.actor is start.actor)
    return is_at_will or len(queue.gets) > 1 or any(loop not in made_in for loop in start.loops)

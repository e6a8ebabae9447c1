"""Follows each item from its `get` to its `task_done`."""

from __future__ import annotations

from collections.abc import Callable

from qlint import library
from qlint.facts import items, stopping
from qlint.facts.items import Item
from qlint.model.doubts import Absence, Doubt, Doubts, doubt, nobody, nobody_else
from qlint.model.events import Change, Danger, Event, LoopHead, Op, Risk
from qlint.model.graph import events_in
from qlint.model.paths import Step, Throws, follow, site_of
from qlint.model.queues import Queue, fact, one_at_each_place
from qlint.model.values import Unknown


def own_acks(queue: Queue, get: Op) -> list[Op]:
    return queue.calls_by(get.actor, "task_done")


@fact
def batch_loops(queue: Queue, get: Op) -> dict[Event, Op]:
    """The heads of the loops that acknowledge a batch, each with its `task_done`."""
    takes_in = {loop for other in queue.calls_by(get.actor, "get") for loop in other.loops}
    found = {}
    for ack in own_acks(queue, get):
        loop = next((loop for loop in ack.own_loops if loop not in takes_in), None)
        if loop and (loop.is_for or not _has_work(ack)):
            found[loop.head] = ack
    return found


def _has_work(ack: Op) -> bool:
    """A `while` around both the work and the `task_done` is a retry, unless it uses up a container."""
    inside = events_in(ack.own_loops[-1])
    is_draining = any(isinstance(e, Change) and e.how in library.REMOVING_METHODS for e in inside)
    return not is_draining and any(isinstance(e, Risk | Change) for e in inside)


def journey(queue: Queue, get: Op, item: Item | None = None, throws: Throws | None = None) -> list[Step]:
    """Where the handling of `item`, or of any work, ends: at its acknowledgement, a `get`, or the end."""
    batches, apart = batch_loops(queue, get), _sweeps_within(queue, get)

    def ends(event: Event) -> bool:
        is_use = queue.does(event, "task_done") or (not batches and queue.does(event, "get"))
        return event in batches or (is_use and event not in apart)

    start, known = (
        (get, items.supposing(queue, get, item)) if item else (stopping.taking_work(queue, get), {})
    )
    return follow(start, ends, known, throws, end=queue.last_event(get.actor))


def _sweeps_within(queue: Queue, get: Op) -> set[Op]:
    """The calls of inner loops that take and acknowledge other items, while this one is held."""
    depth, later = len(get.own_loops), [op for op in queue.calls_by(get.actor, "get") if op.seq > get.seq]
    inner = [op for op in later if len(op.own_loops) > depth and op.own_loops[:depth] == get.own_loops]
    return {
        op
        for other in inner
        for ack in own_acks(queue, get)
        if ack.seq > other.seq and ack.own_loops == other.own_loops and other.place.caught
        for op in (other, ack)
    }


def is_acknowledged(queue: Queue, step: Step) -> bool:
    return isinstance(step.event, LoopHead) or queue.does(step.event, "task_done")


def outside_finally(queue: Queue) -> list[Op]:
    """The acknowledgements of an item's work that are in no `finally` and no handler."""
    return [
        ack
        for ack in one_at_each_place(queue.acks)
        if not ack.place.is_in_handler_or_finally
        if any(step.event is ack for get in queue.calls_by(ack.actor, "get") for step in journey(queue, get))
    ]


def leading_to(queue: Queue, handling: list[Event], is_account: Callable[[Event], bool]) -> set[Event]:
    """The events from which some way accounts for the item or raises. One pass, as there can be thousands."""
    sources: dict[Event, list[Event]] = {}
    for event in handling:
        for following in () if queue.does(event, "get") else event.next:
            sources.setdefault(following, []).append(event)
    pending = [e for e in handling if is_account(e) or (isinstance(e, Risk) and not e.next)]
    found = set(pending)
    for event in pending:
        new = [source for source in sources.pop(event, ()) if source not in found]
        found.update(new)
        pending += new
    return found


def work_after(queue: Queue, ack: Op) -> Event | None:
    """The first piece of an item's handling that comes after its acknowledgement."""
    gets = [get for get in queue.gets if get.actor is ack.actor and get.own_loops]
    if not gets or not any(step.event is ack for get in gets for step in journey(queue, get, items.DATA)):
        return None
    loop = gets[0].own_loops[-1]

    def is_work(event: Event) -> bool:
        if isinstance(event, Change):
            is_shared = any(
                atom.born < loop.head.seq and not isinstance(atom, Unknown) for atom in event.target
            )
            return is_shared and (event.read is not None or items.comes_from(event.values, gets[0]))
        uses_item = isinstance(event, Risk) and items.comes_from(
            (*event.callee, *event.arguments.atoms()), gets[0]
        )
        return uses_item and queue.model.dangers.of(event).danger >= Danger.STAND_IN

    steps = follow(ack, lambda event: is_work(event) or event is loop.head or event.seq > loop.end)
    return next((site_of(step.event) for step in steps if is_work(step.event)), None)


def doubts_of_pairing(get: Op) -> Doubts:
    """Where one call stands for a get on any of several queues, a path may acknowledge on the wrong one."""
    calls = {frame.call.node for frame in get.place.frame.stack() if frame.call and frame.depth > 1}
    others = (op for op in get.actor.ops if op.method == "get" and op.queues and op.node is not get.node)
    is_one_of_several = any(
        (call := op.place.frame.call)
        and call.node in calls
        and op.place.frame.function is not get.place.frame.function
        for op in others
    )
    return doubt(Doubt.RECORD, unless=not is_one_of_several)


def nobody_makes_up(queue: Queue, get: Op) -> Absence:
    """The claim that nothing makes up for what this consumer leaves out."""
    return (nobody_else if own_acks(queue, get) else nobody)(queue, "task_done")

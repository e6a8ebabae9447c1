"""Follows each item from its `get` to its `task_done`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from qlint import library
from qlint.facts import items, stopping
from qlint.facts.items import Item
from qlint.model.conditions import Judge
from qlint.model.doubts import Absence, Doubt, Doubts, doubt, nobody, nobody_else
from qlint.model.events import CREDIBLE, Assume, Change, Danger, Event, LoopHead, Op, Risk, Yield
from qlint.model.graph import events_between, events_in
from qlint.model.handlers import is_caught
from qlint.model.paths import Failure, Step, Throws, follow, repeats_in, site_of
from qlint.model.queues import Queue, fact, one_at_each_place
from qlint.model.resolve import contents
from qlint.model.values import Unknown


class Skip(NamedTuple):
    get: Op
    ack: Op
    failure: Failure
    is_fatal: bool  # the consumer dies of it

    @property
    def doubts(self) -> Doubts:
        """None if it is the work itself that credibly raises, with no handler that was written for it."""
        place = self.failure.event.place
        if self.failure.danger < CREDIBLE:
            return doubt(Doubt.STAND_IN if self.failure.danger is Danger.STAND_IN else Doubt.ERROR)
        # It takes a second error, in the handler, or the error goes to a caller who can put things right.
        if place.frame.namespace.is_packaged and (place.caught or (self.is_fatal and place.actor.is_outside)):
            return doubt(Doubt.FAILURE) | doubt(Doubt.RECORD)
        is_handled = place.is_in_handler_or_finally or place.is_guarded
        return doubt(Doubt.FAILURE, unless=not is_handled and not place.frame.namespace.is_packaged)


class Omission(NamedTuple):
    get: Op
    item: Item
    carries_on: bool  # the consumer goes on to its next item

    @property
    def sentinel(self) -> Op | None:
        """The item's put, if the consumer stops on it."""
        return self.item.puts[0] if self.item.puts and not self.carries_on else None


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


def _is_acknowledged(queue: Queue, step: Step) -> bool:
    return isinstance(step.event, LoopHead) or queue.does(step.event, "task_done")


def skips(queue: Queue, get: Op) -> list[Skip]:
    """Errors between `get` and `task_done` that leave the item unacknowledged, worst first."""
    if not own_acks(queue, get) or get.is_detached:
        return []
    throws = queue.model.dangers.at_least(Danger.STAND_IN)
    steps = journey(queue, get, throws=throws)
    found: list[Skip] = []
    # Where there is a `finally`, the work is in its `try`, and a `print` elsewhere is only a `print`.
    has_real_work = any(ack.place.is_cleanup for ack in own_acks(queue, get)) or any(
        step.failure and step.failure.danger > Danger.STAND_IN for step in steps
    )
    handling = events_in(get.own_loops[-1]) if get.own_loops else ()
    has_real_work |= not batch_loops(queue, get) and any(
        isinstance(e, Risk) and e.is_append for e in handling
    )
    made_good = {
        step.failure
        for step in steps
        if step.failure and _is_acknowledged(queue, step)
        if is_caught(step.failure.event, step.failure.exception)
    }
    tried: set[object] = set()
    # Only the most credible error is cited for each `task_done`, and every search costs a walk.
    uncited = {batch_loops(queue, get).get(s.event, s.event) for s in steps if _is_acknowledged(queue, s)}
    for step in sorted(steps, key=_least_credible_last):
        failure = step.failure
        if not failure or _is_acknowledged(queue, step) or failure.is_signal:
            continue
        if step.thrown and step.thrown[0] in library.QUEUE_ERRORS:
            continue  # that error was handled, and the worker dies of a later one
        if failure in made_good and failure.event.place.frame.namespace.is_packaged:
            continue
        if failure.danger is Danger.STAND_IN and (
            has_real_work or failure.event.place.caught or _is_collecting(queue, get, failure.event)
        ):
            continue
        if (failure, step.is_death) in tried:
            continue
        if found and all(ack.seq < failure.event.seq for ack in uncited):
            continue
        tried.add((failure, step.is_death))
        if ack := _skipped_ack(queue, get, failure, steps):
            found.append(Skip(get, ack, failure, step.is_death))
            uncited.discard(ack)
    # The last item's own `task_done` is mended along with the others'.
    usual = [skip for skip in found if get.own_loops and repeats_in(skip.ack, get.own_loops[-1])]
    if usual and usual[0].failure.danger >= CREDIBLE:
        found = usual
    return list({skip.ack: skip for skip in reversed(found)}.values())[::-1]


def _least_credible_last(step: Step) -> tuple[int, ...]:
    failure = step.failure
    return (failure.danger < CREDIBLE, bool(failure.event.place.caught), -failure.danger) if failure else ()


def outside_finally(queue: Queue) -> list[Op]:
    """The acknowledgements of an item's work that are in no `finally` and no handler."""
    return [
        ack
        for ack in one_at_each_place(queue.acks)
        if not ack.place.is_in_handler_or_finally
        if any(step.event is ack for get in queue.calls_by(ack.actor, "get") for step in journey(queue, get))
    ]


def _is_collecting(queue: Queue, get: Op, event: Event) -> bool:
    """Adding an item to its batch is not yet work on it."""
    return bool(batch_loops(queue, get)) and isinstance(event, Risk) and event.is_append


def _skipped_ack(queue: Queue, get: Op, failure: Failure, steps: list[Step]) -> Op | None:
    """The `task_done` that would have come next, had nothing been raised."""
    batches, raiser = batch_loops(queue, get), failure.event

    def ends(event: Event) -> bool:
        return event in batches or queue.does(event, "task_done") or (event is get and not batches)

    for step in follow(raiser, ends) if raiser.next else steps:
        ack = batches.get(step.event, step.event)
        is_later = ack.seq > raiser.seq and ack.statement is not raiser.statement
        if isinstance(ack, Op) and is_later and _is_acknowledged(queue, step):
            return ack
    return None


def omissions(queue: Queue, get: Op) -> list[Omission]:
    """Ordinary paths on which an item is never acknowledged."""
    found = list(_omissions(queue, get))
    # Where every item is known, a path that none of them takes is never taken.
    is_untaken = len(found) == 1 and found[0].item is items.DATA and items.are_all_tried(queue, get)
    return [] if is_untaken else found


def _omissions(queue: Queue, get: Op) -> Iterator[Omission]:
    if get.is_detached or _is_acknowledged_on_close(queue, get) or _is_acknowledged_elsewhere(queue, get):
        return
    for item in items.possible(queue, get):
        if batch_loops(queue, get):
            steps = _left_out_of_batch(queue, get, item)
        else:
            steps = [step for step in journey(queue, get, item) if not _is_acknowledged(queue, step)]
        steps = [step for step in steps if _is_ordinary(step)]
        if steps and not (item.puts and all(_is_settled_by_sender(queue, put) for put in item.puts)):
            yield Omission(get, item, any(queue.does(step.event, "get") for step in steps))


def _is_ordinary(step: Step) -> bool:
    return not step.is_death and (not step.failure or step.failure.is_signal)


def _is_acknowledged_on_close(queue: Queue, get: Op) -> bool:
    """Leaving a loop closes its generator, and that runs the generator's `finally`."""
    frame = get.place.frame
    return bool(frame.on_yield) and any(
        ack.place.is_cleanup and ack.place.frame is frame for ack in queue.acks
    )


def _left_out_of_batch(queue: Queue, get: Op, item: Item) -> list[Step]:
    if not any(_keeps(event, get) for event in get.actor.events):
        return []
    steps = follow(
        get,
        lambda event: _accounts_for(queue, get, event) or queue.does(event, "get"),
        items.supposing(queue, get, item),
    )
    return [step for step in steps if queue.does(step.event, "get")]


def _keeps(event: Event, get: Op) -> bool:
    return isinstance(event, Change) and items.comes_from(tuple(contents(event.values, 1)), get)


def _accounts_for(queue: Queue, get: Op, event: Event) -> bool:
    """Whether it acknowledges the item, or adds it to a batch that will be."""
    batches = batch_loops(queue, get)
    return queue.does(event, "task_done") or event in batches or (bool(batches) and _keeps(event, get))


def skipping_branch(queue: Queue, omission: Omission) -> Assume | None:
    """The test after which nothing can acknowledge the item any more."""
    get = omission.get
    is_collecting = batch_loops(queue, get) and get.own_loops
    end = get.own_loops[-1].end if is_collecting else queue.last_event(get.actor)
    hopeful = leading_to(
        queue, events_between(get.actor, get.seq + 1, end + 1), partial(_accounts_for, queue, get)
    )

    def ends(event: Event) -> bool:
        is_skipping = isinstance(event, Assume) and event not in hopeful
        return is_skipping or _accounts_for(queue, get, event) or queue.does(event, "get")

    supposed = items.supposing(queue, get, omission.item)
    for branch, known, *_ in follow(get, ends, supposed, end=end) if own_acks(queue, get) else ():
        is_choice = any(side in hopeful for fork in branch.previous for side in fork.next)
        if (
            is_choice
            and isinstance(branch, Assume)
            and Judge(known).truth(branch.test) in (None, branch.holds)
        ):
            return branch
    return None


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


def _is_acknowledged_elsewhere(queue: Queue, get: Op) -> bool:
    """Whether the item goes on to another thread, callback or method that acknowledges it."""
    takers = {other.actor for other in queue.gets}
    if any(ack.actor not in takers and not _follows_put(queue, ack) for ack in queue.acks):
        return True
    if own_acks(queue, get) or not queue.gaps:
        return False
    yielded = (atom for event in get.actor.events if isinstance(event, Yield) for atom in event.values)
    return items.comes_from((*get.actor.returned, *yielded), get)


def _follows_put(queue: Queue, ack: Op) -> bool:
    return any(
        _is_settled_by_sender(queue, put) for put in queue.calls_by(ack.actor, "put") if put.seq < ack.seq
    )


@fact
def _is_settled_by_sender(queue: Queue, put: Op) -> bool:
    if put.actor in queue.consumers or not queue.calls_by(put.actor, "task_done"):
        return False
    steps = follow(put, lambda event: queue.does(event, "task_done", "put", "get", "join"))
    return bool(steps) and all(queue.does(step.event, "task_done") for step in steps)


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


def unacknowledged(queue: Queue, get: Op) -> Absence:
    """The claim that nothing makes up for what this consumer leaves out."""
    return (nobody_else if own_acks(queue, get) else nobody)(queue, "task_done")

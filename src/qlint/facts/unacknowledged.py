"""Ordinary paths on which an item never comes to a `task_done`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from qlint.facts import items, own_object
from qlint.facts.acks import batch_loops, is_acknowledged, journey, leading_to, own_acks
from qlint.facts.items import Item
from qlint.model.conditions import Judge
from qlint.model.events import Assume, Change, Event, Op, Yield
from qlint.model.graph import events_between
from qlint.model.paths import Step, follow
from qlint.model.queues import Queue, fact
from qlint.model.resolve import contents


class Omission(NamedTuple):
    get: Op
    item: Item
    carries_on: bool  # the consumer goes on to its next item

    @property
    def sentinel(self) -> Op | None:
        """The item's put, if the consumer stops on it."""
        return self.item.puts[0] if self.item.puts and not self.carries_on else None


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
            steps = [step for step in journey(queue, get, item) if not is_acknowledged(queue, step)]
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


def _is_acknowledged_elsewhere(queue: Queue, get: Op) -> bool:
    """Whether the item goes on to another thread, callback or method that acknowledges it."""
    takers = {other.actor for other in queue.gets}
    if any(ack.actor not in takers and not _follows_put(queue, ack) for ack in queue.acks):
        return True
    own = own_acks(queue, get)
    if not (all(_is_offered(ack, get) for ack in own) if own else queue.gaps):
        return False
    yielded = (atom for event in get.actor.events if isinstance(event, Yield) for atom in event.values)
    return items.comes_from((*get.actor.returned, *yielded), get)


def _is_offered(ack: Op, get: Op) -> bool:
    """Whether it is in a public method beside the taker's, which whoever is given the item can call too."""
    frame = ack.place.frame
    is_beside = frame not in get.place.frame.stack() and own_object.is_shared_by(get, ack)
    return is_beside and frame.function is not None and not frame.function.node.name.startswith("_")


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

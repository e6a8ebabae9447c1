"""Why nobody may come to make room in a full queue."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from qlint.facts import checks, flags, growth, items, looping, stopping, threads
from qlint.model.counts import ZERO, Count, times
from qlint.model.doubts import Doubt, Doubts, doubt, nobody, nobody_else
from qlint.model.events import CREDIBLE, Actor, Event, Op
from qlint.model.order import is_started_by, precedes, share_a_loop
from qlint.model.paths import Failure, Step, follow, repeats_in
from qlint.model.queues import Queue, blocks, fact, patience
from qlint.model.resolve import resolve
from qlint.model.values import Const, Obj, Unknown, const
from qlint.model.workers import passes_errors_on
from qlint.waits import deaths, joining, leaving
from qlint.waits.jams import Jam, is_dispensable


def jam(queue: Queue, put: Op) -> Jam | None:
    bound = queue.bound
    if not bound or is_dispensable(queue, put.actor):
        return None
    # A reader that closes its end as it leaves makes the put raise.
    is_told = any(op.view and not op.view.is_sender for op in queue.closings)
    departures = () if is_told else (_abandoned, _read_too_little, _surplus_sentinels, _bereft)
    for find in (_filled_first, _self_fed, _cycle, *departures):
        if found := find(queue, put, bound):
            return found
    return None


def _filled_first(queue: Queue, put: Op, bound: Count) -> Jam | None:
    if not queue.gets or not all(_starts_only_after(get, put) for get in queue.gets):
        return None
    count = _put_so_far(queue, put.actor)[put]
    is_over = count.exceeds(bound)
    if is_over is False or (is_over is None and count.is_from_settings):
        return None
    first = queue.gets[0]
    start = None if first.actor is put.actor or put.actor.waits else first.actor.start
    return Jam(
        "nothing reads it until all is put",
        "start the consumers before filling the queue, and read it before joining the producers",
        (start or first, "reading starts here"),
        nobody_else(queue, "get"),
        _doubts_of(count, bound)
        | doubt(Doubt.RECORD, unless=put.own_loops and not put.actor.is_spawned and bound.number),
    )


@fact
def _put_so_far(queue: Queue, actor: Actor) -> dict[Op, Count]:
    """For each of an actor's puts, how many items have been put once it is done."""
    found, count = {}, ZERO
    others = [other for other in queue.puts if other.actor is not actor]
    for put in queue.calls_by(actor, "put"):
        earlier = [other for other in others if precedes(other, put)]
        others = [other for other in others if other not in earlier] if earlier else others
        found[put] = count = count + queue.times([*earlier, put])
    return found


def _starts_only_after(get: Op, put: Op) -> bool:
    origin = get.actor.origin
    if origin is not put.actor.origin or origin.is_assumed or not precedes(put, get):
        return False
    around_get = [*get.loops, *(loop for actor in get.actor.ancestry() for loop in actor.loops)]
    return not share_a_loop(put.own_loops, around_get)


def _self_fed(queue: Queue, put: Op, bound: Count) -> Jam | None:
    own = (get for get in queue.gets if get.actor is put.actor and queue.is_same_one(put, get))
    get = next((get for get in own if looping.is_repeated(queue, get)), None)
    if not get or not share_a_loop(get.own_loops, put.own_loops):
        return None
    if not repeats_in(put, get.own_loops[-1]):
        return None  # it puts back what it stops on
    if threads.asks_which_thread(put) or put not in stopping.data_puts(queue):
        return None
    if _refills_own_slot(queue, put, get) or _has_pure_consumer(queue):
        return None
    return Jam(
        "the workers that would make room are the ones waiting",
        "leave the queue unbounded, or use `put_nowait()` and handle `Full`",
        (get, "the same worker takes items here"),
        nobody_else(queue, "get"),
        doubt(Doubt.COUNT) | doubt(Doubt.RECORD),
    )


def _refills_own_slot(queue: Queue, put: Op, get: Op) -> bool:
    """One put for each get finds room, unless another producer takes it first."""
    if put.own_loops != get.own_loops:
        return False
    has_rival = any(other.actor is not put.actor and not precedes(other, put) for other in queue.puts)
    return not has_rival or growth.is_pool(queue)


def _has_pure_consumer(queue: Queue) -> bool:
    producers = {put.actor for put in queue.puts}
    return any(actor.is_spawned and actor not in producers for actor in queue.consumers)


def _cycle(queue: Queue, put: Op, bound: Count) -> Jam | None:
    """All the input is put before any output is read, and the workers in between fill their output."""
    for reply, output in _outputs(queue) if put.own_loops else ():
        if not output.bound or not _is_read_only_after(output, put):
            continue
        count, room = times(put, queue.atom), bound + output.bound + queue.count(queue.consumers)
        if count.exceeds(room) is not False and not growth.fits(output):
            return Jam(
                f"its workers wait for room in {output}, which is read only afterwards",
                "read the results while feeding, in another thread, or leave one queue unbounded",
                (reply, "the workers wait here"),
                nobody_else(output, "get"),
                _doubts_of(count, room),
            )
    return None


def _outputs(queue: Queue) -> Iterator[tuple[Op, Queue]]:
    """The blocking puts that this queue's consumers make on other queues."""
    puts = (op for worker in queue.consumers for op in worker.ops if op.method == "put" and blocks(op))
    return ((put, output) for put in puts for output in put.queues if output is not queue)


def _is_read_only_after(output: Queue, put: Op) -> bool:
    return any(precedes(put, get) for get in output.gets) and all(
        get.actor is put.actor and not share_a_loop(get.loops, put.own_loops) for get in output.gets
    )


def _abandoned(queue: Queue, put: Op, bound: Count) -> Jam | None:
    """The only consumer can stop early, and then waits for the producer."""
    if len(queue.consumers) != 1 or not is_started_by(put.actor, queue.consumers[0]):
        return None
    if not _filling_puts(queue, put):
        return None
    waits = [wait for wait in put.actor.waits if blocks(wait) and wait.actor is queue.consumers[0]]
    is_cleared = any(change.how == "clear" for change in queue.model.changes_to(queue.atom.member("queue")))
    for get in queue.gets if waits and not is_cleared else ():
        outlasts_any_count = any(loop.is_endless and loop.is_for for loop in put.own_loops)
        is_open_ended = blocks(get) and (
            outlasts_any_count
            or not any(looping.is_bounded(loop) for loop in get.own_loops if loop not in put.actor.loops)
        )
        if (
            is_open_ended
            and looping.is_repeated(queue, get)
            and (wait := _wait_reached(queue, get, put, waits))
        ):
            return Jam(
                "the consumer can stop reading, and then waits for this producer",
                "drain the queue until the producer has ended, or give `put()` a timeout",
                (wait, "it waits here"),
                nobody_else(queue, "get"),
                doubt(Doubt.COUNT),
            )
    return None


def _wait_reached(queue: Queue, get: Op, put: Op, waits: list[Op]) -> Event | None:
    """The one that an item, an error or the closing of a generator leads to with the queue undrained."""
    errors = queue.model.dangers.at_least(CREDIBLE)

    def throws(event: Event) -> Iterable[Failure]:
        return list(leaving.closing(event)) or errors(event)

    def ends(event: Event) -> bool:
        is_use = queue.does(event, "get", "empty", "shutdown")
        return is_use or event in waits or _drains_while_alive(queue, event, put.actor)

    def is_in_vain(event: Event) -> bool:
        is_sweep = queue.does(event, "get", "empty") and not share_a_loop(event.own_loops, get.own_loops[-1:])
        return is_sweep and isinstance(event, Op) and _is_too_brief(queue, event, put)

    supposed = items.supposing(queue, get)
    steps = follow(get, ends, supposed, throws)
    # After an ordinary exit the producer may well be done, and any sweep is then enough.
    if any(step.failure and is_in_vain(step.event) for step in steps):
        beyond = follow(get, lambda event: ends(event) and not is_in_vain(event), supposed, throws)
        steps += (step for step in beyond if step.failure)
    # With no known sentinel, a test of the item may be for the last one.
    may_be_last = bool(items.tests(queue, get)) and not stopping.shutdown(queue).puts
    return next(
        (step.event for step in steps if step.event in waits and (step.failure or not may_be_last)), None
    )


def _drains_while_alive(queue: Queue, event: Event, producer: Actor) -> bool:
    """Whether it asks if the producer has ended, in a loop that takes items."""
    if not isinstance(event, Op) or event.method not in ("is_alive", "done") or not event.own_loops:
        return False
    return producer.handle in event.targets and any(
        event.own_loops[-1] in get.own_loops for get in queue.gets
    )


def _is_too_brief(queue: Queue, sweep: Op, put: Op) -> bool:
    """Whether the producer can fill the queue again after a sweep that stops as soon as it is empty."""
    is_hasty = patience(sweep) == "never" or sweep.method == "empty" or checks.checks_of(queue, sweep)
    if not is_hasty:
        return False
    told = flags.known_from(sweep)
    # A put that is under way takes one place, and the next needs a second.
    return any(
        step.event is put
        for first in _filling_puts(queue, put)
        if first is put or _may_hold_only_one(queue)
        for step in follow(Step(first, told), lambda event: queue.does(event, "put"))
    )


def _filling_puts(queue: Queue, put: Op) -> list[Op]:
    """The producer's puts in a loop, up to this one."""
    return [other for other in queue.calls_by(put.actor, "put") if other.own_loops and other.seq <= put.seq]


def _may_hold_only_one(queue: Queue) -> bool:
    """Its limit is 1, or is whatever a caller has to choose."""
    sizes = resolve(queue.maxsize, items=False)
    return any(
        size == Const(1)
        or (isinstance(size, Unknown) and size.is_parameter and size.default in ((), const(1)))
        for size in sizes
    )


def _read_too_little(queue: Queue, put: Op, bound: Count) -> Jam | None:
    if not queue.gets:
        return None
    sent, taken = times(put, queue.atom), queue.times(queue.gets)
    if not _is_positive(sent - taken - bound):
        return None
    return Jam(
        f"{sent:item} are put, and only {taken} taken",
        "read every item, or tell the producer to stop",
        (queue.gets[0], "it is read here"),
        nobody(queue, "get"),
        doubt(Doubt.RECORD),
    )


def _surplus_sentinels(queue: Queue, put: Op, bound: Count) -> Jam | None:
    stop = stopping.shutdown(queue)
    if (
        put not in stop.puts
        or not stopping.all_consumers_stop(queue)
        or not joining.is_served_by_workers(queue)
    ):
        return None
    sent, takers = times(put, queue.atom), queue.count(stop.workers)
    if not _is_positive(sent - takers - bound):
        return None
    return Jam(
        f"{sent:sentinel} are sent, and only {takers:worker} take one",
        "send one sentinel for each worker",
        (stop.workers[0].start, "the workers start here"),
        nobody_else(queue, "get"),
    )


def _bereft(queue: Queue, put: Op, bound: Count) -> Jam | None:
    """An error ends the only consumer, and the producer is not told."""
    death = deaths.of_only_consumer(queue)
    if not death or put.actor is death.worker or put.actor in queue.consumers:
        return None
    if deaths.is_supervised(queue, death.worker, [put]) or precedes(put, death.failure.event):
        return None
    if any(
        wait.is_awaited and passes_errors_on(wait) and wait in put.actor.waits for wait in death.worker.waits
    ):
        return None  # whoever gathers both hears of the error
    return Jam(
        "an exception can end its only consumer",
        "catch `Exception` inside the consumer's loop, or put with a timeout and check that it is alive",
        (death.failure.site, "this may raise"),
        nobody_else(queue, "get"),
        doubt(Doubt.FAILURE) | doubt(Doubt.HARM, unless=death.is_foreseen or _is_sure_to_fill(queue)),
        death,
    )


def _is_sure_to_fill(queue: Queue) -> bool:
    """Whether items go on coming with no consumer, as opposed to one batch that may well fit."""
    shared = queue.atom
    is_service = isinstance(shared, Obj) and any(
        growth.is_called_at_will(put, shared) for put in stopping.data_puts(queue)
    )
    return is_service or growth.is_fed_for_ever(queue)


def _is_positive(count: Count) -> bool:
    return count.number is not None and count.number > 0


def _doubts_of(*counts: Count) -> Doubts:
    return doubt(Doubt.COUNT, unless=all(count.number is not None for count in counts))

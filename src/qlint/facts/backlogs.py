"""Whether items credibly come faster than they go."""

from __future__ import annotations

from typing import NamedTuple

from qlint.facts import growth, items, looping, pacing, stopping, threads
from qlint.facts.pacing import Pace, Source
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, Assume, Danger, Event, LoopHead, Op, Risk, Yield
from qlint.model.graph import events_between, events_in
from qlint.model.handlers import handlers_above
from qlint.model.model import Model
from qlint.model.order import precedes, share_a_loop
from qlint.model.paths import Step, follow, follow_lazily, reaches, repeats_in, site_of
from qlint.model.queues import Queue, blocks, fact, patience
from qlint.model.resolve import ingredients, is_field, resolve
from qlint.model.values import Atom, Const, Obj, Unknown, const, external, is_for_processes

_BRIEF_SECONDS = 0.005
_STREAM_TYPES = frozenset({"Iterable", "Iterator", "Generator"})


class Backlog(NamedTuple):
    cause: str
    doubts: Doubts
    source: Source | None = None
    stall: Event | None = None  # where a consumer can be held up

    @property
    def is_speculative(self) -> bool:
        return not self.doubts.isdisjoint((Doubt.RATE, Doubt.HARM))


def of(queue: Queue, shared: Obj) -> Backlog | None:
    """None where something else limits it."""
    model = queue.model
    puts = [put for put in growth.growing_puts(queue) if not _is_limited(queue, put, shared)]
    fed = [put for put in puts if put.actor not in queue.consumers]
    source = pacing.fastest(queue, shared, fed)
    if expectant := next((put for put in fed if _expects_full(put)), None):
        cause = "so its handler for a full queue never runs"
        doubts = doubt(Doubt.TIMING) | doubt(Doubt.RECORD, unless=_is_unasked_for(queue, expectant))
        return Backlog(cause, doubts, Source(Pace.UNKNOWN, expectant, expectant))
    if starving := next(filter(None, (_starves_the_loop(queue, put) for put in fed)), None):
        return Backlog("and its producer never lets the consumer run", doubt(Doubt.VALUE), starving)
    logged = next(filter(threads.is_called_from_any_thread, fed), None)
    if logged and (stall := _input_or_output(queue)):
        cause = "and grows by each log record while its consumer is held up"
        return Backlog(cause, doubt(Doubt.TIMING), Source(Pace.UNKNOWN, logged, logged), stall)
    if source and source.pace >= Pace.UNKNOWN and (retry := _retried_output(queue)):
        cause = "and grows for as long as its consumer retries a failed delivery"
        is_delivery = model.dangers.of(retry).danger is Danger.INPUT_OUTPUT and retry.actor.kind == "thread"
        is_plain = is_delivery and source.event is source.op and _keeps_every_item(queue, retry.actor)
        return Backlog(cause, doubt(Doubt.FAILURE) | doubt(Doubt.RECORD, unless=is_plain), source, retry)
    if source and source.pace is Pace.ENDLESS and not _is_slow(source):
        if relay := _relay_to_bounded(queue):
            cause = "so it takes up whatever the limit of the next queue holds back"
            return Backlog(cause, doubt(Doubt.TIMING), source, relay)
        if not _pauses(model, source) and pacing.is_relentless(source):
            return Backlog("and its producer never pauses", doubt(Doubt.RECORD), source)
        stall = _stall(queue)
        if stall or not (queue.gets or queue.gaps):
            is_steady = not stall or (pacing.puts_each_round(source) and _stalls_on_each_item(queue))
            doubts = doubt(Doubt.RECORD) | doubt(Doubt.TIMING, unless=not stall)
            doubts |= doubt(Doubt.RATE, unless=is_steady)
            return Backlog("and grows whenever its consumer is held up", doubts, source, stall)
    if len(fed) < len(puts):
        return Backlog("and its own consumers feed it, so a `maxsize` could deadlock them", doubt(Doubt.HARM))
    if (source and source.pace >= Pace.UNKNOWN) or (not queue.puts and queue.has_an_end_elsewhere):
        return Backlog("and nothing is seen to limit what is put on it", doubt(Doubt.RATE), source)
    return None


def is_fed_through_a_pipe(submit: Op, pool: Obj) -> bool:
    """A process pool's `imap()` takes the next input only once its workers' pipe has room for the last."""
    return is_for_processes(pool) and submit.written in ("imap", "imap_unordered")


def doubts_of_submitting(source: Source) -> Doubts:
    return doubt(Doubt.RECORD) | doubt(Doubt.RATE if _is_slow(source) else Doubt.TIMING)


def _is_limited(queue: Queue, put: Op, shared: Obj) -> bool:
    """By a permit, a size or a count of its own, or because all is put before any is taken."""
    is_loading = (
        queue.gets
        and put.own_loops
        and all(
            get.actor.origin is put.actor.origin
            and get.actor is not put.actor
            and precedes(put, get)
            and not share_a_loop(put.loops, get.loops)
            for get in queue.gets
        )
    )
    return bool(is_loading) or growth.is_throttled(queue.model, put, shared) or _is_counted(queue, put)


def _is_counted(queue: Queue, put: Op) -> bool:
    """Whether a test of a counter, in the same function, can turn the item away."""
    frame = put.place.frame
    earlier = events_between(put.actor, frame.born, put.seq) if frame.function else ()
    tests = (event for event in earlier if isinstance(event, Assume) and event.place.frame is frame)
    on_the_way: set[Event] = {put}
    of_counters = [t for t in tests if any(_is_stored_counter(queue, atom) for atom in ingredients(t.test))]
    for test in reversed(of_counters):
        steps = follow_lazily(test, lambda e: e in on_the_way or isinstance(e, LoopHead), end=put.seq)
        if not any(step.event in on_the_way for step in steps):
            return True
        on_the_way.add(test)
    return False


@fact
def _is_stored_counter(queue: Queue, atom: Atom) -> bool:
    is_stored = isinstance(atom, Unknown) and atom.parent and is_field(atom)
    return bool(is_stored) and items.is_counter(resolve((atom,), items=False, imports=False))


def _expects_full(put: Op) -> bool:
    """Where it can only be this queue, and a bound is nobody's to choose."""
    names = [name for handled in handlers_above(put) for name in handled]
    is_only_one = all(queue.is_unbounded and not queue.maxsize for queue in put.queues)
    return is_only_one and patience(put) != "forever" and any(name.endswith("Full") for name in names)


def _is_unasked_for(queue: Queue, put: Op) -> bool:
    """Whether a worker of its own brings the items, and means to drop those that callers leave unread."""
    is_apart = all(reader.is_outside and reader is not put.actor.origin for reader in queue.consumers)
    drops = any(step.event is put.actor.exit or step.event is put for step in _when_full(put))
    return put.actor.is_spawned and bool(queue.consumers) and is_apart and drops


def _when_full(put: Op) -> list[Step]:
    named = (name for names in handlers_above(put) for name in names if name.endswith("Full"))
    return follow(put, lambda event: event is put, raising=(next(named),))


def _round_of(source: Source) -> list[Event]:
    return events_in(source.event.loop) if isinstance(source.event, LoopHead) else []


def _is_slow(source: Source) -> bool:
    """Whether each round waits for a person or for a timer."""

    def is_slow_wait(event: Event) -> bool:
        if isinstance(event, Op):
            return event.method == "wait" and patience(event) == "timed"
        if not isinstance(event, Risk):
            return False
        return (event.is_sleep and not _is_brief(event)) or external("input") in event.callee

    put = source.op
    if not any(map(is_slow_wait, _round_of(source))):
        return False
    return put.actor is not source.event.actor or not reaches(put, put, is_slow_wait)


def _is_brief(sleep: Risk) -> bool:
    """Whether it still lets hundreds of items through each second."""
    delays = resolve(sleep.arguments.get(0))
    return bool(delays) and all(
        isinstance(delay, Const) and isinstance(delay.value, int | float) and delay.value < _BRIEF_SECONDS
        for delay in delays
    )


def _pauses(model: Model, source: Source) -> bool:
    """Whether the items come at a rate that is set outside the program."""
    head = source.event
    is_stream = (
        isinstance(head, LoopHead)
        and head.loop.is_for
        and not head.place.frame.on_yield
        and not head.loop.is_endless
    )
    return is_stream or any(
        (event.suspends and event is not source.op)
        or (isinstance(event, Risk) and event.is_sleep and event.arguments.get(0) != const(0))
        or (model.dangers.takes_time(event) and _goes_round(event, source))
        for event in _round_of(source)
    )


def _goes_round(event: Event, source: Source) -> bool:
    return not isinstance(source.event, LoopHead) or repeats_in(event, source.event.loop)


def _handling(get: Op) -> list[Event]:
    return events_in(get.own_loops[0]) if get.own_loops else get.actor.events


def _input_or_output(queue: Queue) -> Event | None:
    """A use of a file, a device or the network in the handling of an item."""
    handling = (event for get in queue.gets for event in _handling(get))
    slow = (event for event in handling if queue.model.dangers.of(event).danger is Danger.INPUT_OUTPUT)
    return next(map(site_of, slow), None)


def _stall(queue: Queue) -> Event | None:
    """Output, the network, a sleep or a caller's code in the handling of an item."""
    for get in queue.gets:
        if stall := next((event for event in _handling(get) if _can_stall(queue, event)), None):
            return site_of(stall)
        if _may_stop_taking(get):
            return get
    return None


def _can_stall(queue: Queue, event: Event) -> bool:
    danger = queue.model.dangers.of(event).danger
    is_output = isinstance(event, Risk) and danger is Danger.STAND_IN and not event.is_append
    return danger in (Danger.SUPPLIED, Danger.INPUT_OUTPUT) or is_output or isinstance(event, Yield)


def _may_stop_taking(get: Op) -> bool:
    is_counted = bool(get.own_loops) and all(map(looping.is_bounded, get.loops))
    return is_counted or (get.actor.is_outside and not get.own_loops)


def _stalls_on_each_item(queue: Queue) -> bool:
    """As opposed to a consumer that takes all that is there, or works on only a few kinds of item."""

    def is_always_held_up(get: Op) -> bool:
        steps = follow_lazily(stopping.taking_work(queue, get), lambda e: e is get or _can_stall(queue, e))
        return _may_stop_taking(get) or all(step.event is not get or step.failure for step in steps)

    return all(map(is_always_held_up, queue.gets))


def _relay_to_bounded(queue: Queue) -> Op | None:
    """A consumer that only passes the items on, and waits for room, shows that a limit is meant."""
    for get in queue.gets:
        puts = (op for op in get.actor.ops if op.method == "put" and blocks(op) and get.result in op.item)
        if relay := next((op for op in puts if op.queues and all(q.bound for q in op.queues)), None):
            return relay
    return None


def _retried_output(queue: Queue) -> Event | None:
    """Output that a worker tries again after a sleep, taking nothing meanwhile, as it does in an outage."""
    for get in (get for get in queue.gets if get.actor.is_spawned and get.own_loops):
        for event in events_in(get.own_loops[0]):
            loop = event.own_loops[-1] if event.own_loops else None
            is_attempt = isinstance(event, Risk) and loop not in get.own_loops and any(handlers_above(event))
            if loop and is_attempt and queue.model.dangers.of(event).danger >= Danger.SUPPLIED:
                naps = (nap for nap in events_in(loop) if isinstance(nap, Risk) and nap.is_sleep)
                if event.seq > get.seq and any(nap.place.frame is event.place.frame for nap in naps):
                    return event
    return None


def _keeps_every_item(queue: Queue, worker: Actor) -> bool:
    """A worker that answers its senders holds them back, and one that tests its items may drop old ones."""
    is_answered = any(op.method in ("set_result", "set") for op in worker.ops)
    return not is_answered and not any(items.tests(queue, get) for get in queue.gets)


def _starves_the_loop(queue: Queue, put: Op) -> Source | None:
    """A put that always finds room never suspends, so a caller's whole stream is taken in at once."""
    loop = put.own_loops[-1] if put.own_loops and put.is_awaited else None
    if not loop or loop.is_async or not any(get.actor.kind == "task" for get in queue.gets):
        return None
    is_stream = any(
        isinstance(atom, Unknown) and not _STREAM_TYPES.isdisjoint(atom.annotation) for atom in loop.iterable
    )
    is_alone = not any(event.suspends and event is not put for event in events_in(loop))
    return Source(Pace.UNKNOWN, put, loop.head) if is_stream and is_alone else None

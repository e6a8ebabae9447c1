"""Uses of an event loop's queue from another thread or another loop."""

from __future__ import annotations

from qlint import library
from qlint.facts import threads, workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Actor, Bind, Event, Op, Risk
from qlint.model.graph import events_between, guards
from qlint.model.model import Model
from qlint.model.order import is_started_by, overlap, precedes
from qlint.model.queues import Queue, fact, patience
from qlint.model.resolve import resolve
from qlint.model.values import LOOP, NONE, Const, External, Obj, Values, external
from qlint.syntax.nodes import If

_RUNNING = (external("asyncio.loop"),)
_HAND_OVERS = (".call_soon_threadsafe", ".run_coroutine_threadsafe", "run_coroutine_threadsafe")


def is_in_thread(event: Event) -> bool:
    actor = event.actor
    is_pooled = actor.called_on == "requests" and not event.place.event_loop
    return (
        (actor.kind == "thread" and not actor.is_greenlet)
        or event.place.is_offloaded
        or actor.called_on == "thread"
        or is_pooled
        or _is_called_back_in_thread(event)
    )


def _is_called_back_in_thread(event: Event) -> bool:
    """Unread code that a thread gives a function to has no way to call it on the loop."""
    actor, start = event.actor, event.actor.start
    if actor.kind != "callback" or actor.called_on or event.place.event_loop or workers.is_called_once(actor):
        return False
    return start is not None and not start.place.event_loop and is_in_thread(start)


def sent_to(task: Obj) -> Values:
    return tuple(atom for atom in resolve(task.stored(LOOP), items=False) if not isinstance(atom, Const))


def loop_of(actor: Actor) -> Values:
    """The one that it was sent to. Where no thread has been started, it is the running one."""
    for forebear in actor.ancestry():
        if forebear.handle and (loop := sent_to(forebear.handle)):
            return loop
        if forebear.kind == "thread":
            return ()
    return _RUNNING


def unwoken_waiter(queue: Queue, op: Op) -> Op | None:
    """The task that `op` ought to wake, if `op` runs in another thread."""
    is_plain_call = op.spelling != op.method or op.method == "task_done"
    takes_effect = is_plain_call or (op.is_awaited if op.place.event_loop else queue.type.puts_at_once)
    waiters = [other for other in _awaited(queue) if other.method != op.method]
    return unwoken_among(waiters, op) if takes_effect else None


def unwoken_among(waiters: list[Op], op: Op) -> Op | None:
    waiters = [other for other in waiters if not _is_own_task(op, other.actor)]
    if threads.asks_which_thread(op):
        return None
    if op.place.event_loop:
        waiters = [other for other in waiters if _has_a_loop_apart(op, other) or _is_sent_away(op, other)]
    elif not (is_in_thread(op) or threads.is_called_from_any_thread(op)):
        waiters = [
            other for other in waiters if op.actor.kind in ("main", "caller") and _loop_has_a_thread(other)
        ]
    return None if all(precedes(op, waiter) for waiter in waiters) else waiters[0]


def _is_sent_away(op: Op, waiter: Op) -> bool:
    """Whether `op` is in a task on a loop that the code has made, and the waiter under `asyncio.run()`."""
    loop, other = loop_of(op.actor), waiter.place.event_loop
    is_made = len(loop) == 1 and isinstance(loop[0], External) and loop != _RUNNING
    is_main = isinstance(other, Event) and other.actor.kind == "main" and loop_of(waiter.actor) == _RUNNING
    is_sent_back = any(map(workers.is_called_once, op.actor.ancestry()))
    return is_made and is_main and not is_sent_back and op.method != "get"


def _is_own_task(op: Op, waiter: Actor) -> bool:
    """Only a loop's own thread makes a task on it directly."""
    start, handle = waiter.start, waiter.handle
    if waiter.kind != "task" or not start or not handle or op.actor.kind != "thread" or op.place.event_loop:
        return False
    return (
        start.actor is op.actor
        and not start.place.event_loop
        and not handle.stored(LOOP)
        and not workers.is_called_once(waiter)
    )


def _loop_has_a_thread(waiter: Op) -> bool:
    loop = waiter.place.event_loop
    return isinstance(loop, Event) and loop.actor.kind == "thread"


def _has_a_loop_apart(op: Op, waiter: Op) -> bool:
    """Whether `op` is on a loop that its thread runs for itself, and the waiter is on another thread's."""
    loop, other = op.place.event_loop, waiter.place.event_loop
    if (
        not isinstance(loop, Event)
        or not (loop.actor.kind == "thread" or loop.place.is_offloaded)
        or other is loop
    ):
        return False
    is_elsewhere = isinstance(other, Event) or not waiter.actor.is_spawned
    return (
        is_elsewhere
        and op.method not in ("get", "task_done")
        and (loop.place.is_offloaded or is_started_by(loop.actor, waiter.actor.origin))
    )


def second_event_loop(queue: Queue, op: Op) -> Event | None:
    """The start of the loop that this `get` waits under, if another one can have claimed the queue."""
    loop, made = op.place.event_loop, queue.made
    if op.method != "get" or not op.is_awaited or not isinstance(loop, Event):
        return None
    if not made or made.place.event_loop is loop or _is_dropped_by_its_loop(queue, made):
        return None
    is_rerun = any(outer not in made.loops for outer in loop.loops)
    is_claimed = any(
        overlap(op, other, queue.atom) or (other.method == "get" and other.seq < op.seq)
        for other in _awaited(queue)
        if isinstance(other.place.event_loop, Event) and other.place.event_loop is not loop
    )
    return loop if is_rerun or is_claimed else None


def _is_dropped_by_its_loop(queue: Queue, made: Event) -> bool:
    home, loop = getattr(queue.atom, "home", None), made.place.event_loop
    later = (bind for bind in queue.model.events(Bind) if bind.slot is home and bind.seq > made.seq)
    return loop is not None and any(bind.place.event_loop is loop and bind.values == NONE for bind in later)


@fact
def _awaited(queue: Queue) -> list[Op]:
    return [
        op
        for op in queue.calls("put", "get", "join")
        if (op.is_awaited or op.is_detached) and op.place.event_loop
    ]


def doubts_of_thread(model: Model, op: Op) -> Doubts:
    """The end of a request's threaded call wakes the loop, so there it matters only if that call goes on."""
    is_felt = op.actor.called_on != "requests" or goes_on(model, op)
    is_known = is_in_thread(op) or threads.is_called_from_any_thread(op) or op.actor.kind == "main"
    return (
        doubt(Doubt.RECORD, unless=is_known and not _is_a_fallback(op))
        | doubt(
            Doubt.CALLER, unless=is_in_thread(op) and not op.actor.called_on and op.actor.kind != "callback"
        )
        | doubt(Doubt.HARM, unless=is_felt)
    )


def doubts_of_delay(queue: Queue, op: Op) -> Doubts:
    """Where every waiter has a timeout, that wakes the loop, and the item is only late."""
    waiters = (other for other in _awaited(queue) if other.method != op.method and other.method != "join")
    kinds = {patience(waiter) for waiter in waiters}
    return doubt(Doubt.RECORD, unless=kinds != {"timed"})


def _is_a_fallback(op: Op) -> bool:
    """Whether another branch of a function on the way goes through the loop, as it should."""
    choices = (test for test in guards(op) if isinstance(test.statement, If))
    return any(
        not test.module.uses(function.node).names.isdisjoint(_HAND_OVERS)
        for test in choices
        if (function := test.place.frame.function) and test.place.frame in op.place.frame.stack()
    )


def goes_on(model: Model, op: Op) -> bool:
    """Whether its thread has more to do that takes time."""
    later = events_between(op.actor, op.seq + 1, op.actor.exit.seq)
    return bool(op.own_loops) or any(
        (isinstance(event, Op) and event.method in library.WAITING_METHODS)
        or (isinstance(event, Risk) and event.is_sleep)
        or model.dangers.takes_time(event)
        for event in later
    )

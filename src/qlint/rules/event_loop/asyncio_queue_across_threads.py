from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import event_loops
from qlint.model.doubts import Doubt, doubt
from qlint.model.events import Op
from qlint.model.model import Model
from qlint.model.queues import Queue
from qlint.rules import Hazard, rule
from qlint.rules._steps import named
from qlint.waits import unheard

_NO_WAKING = "another thread makes this call, which does not wake the loop"


def _cure(queue: Queue, op: Op) -> str:
    if view := queue.type.view_for("thread"):
        return f"use its view for threads, `{view}`"
    if queue.type.has_ends:
        return f"make the call through `{queue.type.name.partition('.')[0]}.from_thread.run_sync()`"
    if op.is_awaited:
        return f"use `asyncio.run_coroutine_threadsafe({queue.name}.{op.spelling}(...), loop)`"
    return f"use `loop.call_soon_threadsafe({queue.name}.{op.spelling}, ...)`"


@rule("QL802", "asyncio-queue-across-threads")
def check(model: Model) -> Iterator[Hazard]:
    """An asyncio queue, event or future has no lock, and wakes its waiters only from within their loop."""
    for queue in model.own_queues:
        yield from (hazard._replace(queue=queue) for hazard in _of_queue(queue))
    for answer, waiter, slot, doubts in unheard.from_other_threads(model):
        name = named(slot, f"the {slot.kind}")
        yield Hazard(
            answer,
            f"{name} is asyncio's, and this call from another thread does not wake the task that waits on it",
            f"hand `{answer.method}` to `loop.call_soon_threadsafe()`",
            [(waiter, "the task waits here")],
            doubts=doubts,
            bug=[waiter, answer.actor.birth],
            trace=[(waiter, f"a task waits on {name}"), (answer, _NO_WAKING)],
        )


def _of_queue(queue: Queue) -> Iterator[Hazard]:
    kind = "a queue for tasks" if queue.type.is_foreign and queue.made else "an asyncio queue"
    for op in queue.calls("put", "get", "task_done"):
        if op.is_detached or queue.type_at(op).family != "asyncio":
            continue
        if waiter := event_loops.unwoken_waiter(queue, op):
            yield Hazard(
                op,
                f"{queue} is {kind}, "
                "and this call from another thread does not wake the task that waits on it",
                _cure(queue, op),
                [
                    (waiter, "the task waits here"),
                    (op.actor.start if event_loops.is_in_thread(op) else None, "the thread starts here"),
                ],
                doubts=event_loops.doubts_of_thread(queue.model, op) | event_loops.doubts_of_delay(queue, op),
                bug=[waiter, op.actor.birth],
                trace=[
                    (waiter, "a task waits on the queue"),
                    (op, _NO_WAKING),
                ],
            )
        elif loop := event_loops.second_event_loop(queue, op):
            yield Hazard(
                op,
                f"{queue} belongs to the first event loop that waits on it, and is used here under another",
                "make the queue inside the coroutine that `asyncio.run()` runs",
                [(loop, "a new loop starts here"), (queue.made, "the queue is made here")],
                doubts=doubt(Doubt.TIMING) | doubt(Doubt.RECORD),
            )

from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import crossings, start_methods
from qlint.model.doubts import Doubt, doubt
from qlint.model.queues import Queue
from qlint.rules import Hazard, queue_rule
from qlint.waits import forks


@queue_rule("QL701", "thread-queue-across-processes")
def check(queue: Queue) -> Iterator[Hazard]:
    """A child process gets a copy of the queue, or a new one, or fails to get one at all."""
    is_local = queue.type.family in ("thread", "asyncio") and not forks.has_hook(queue.model)
    if not queue.made or not (is_local or crossings.is_made_again(queue)):
        return
    for hand_over, use, other_end in crossings.into_processes(queue, queue.made.actor.process):
        method = use.actor.process and start_methods.of(queue.model, use.actor.process)
        if (not is_local and method == "fork") or forks.is_a_service(queue):
            continue
        why = (
            "works within one process only"
            if is_local
            else f"is made anew in a child that is started by {method or 'spawn or forkserver'}"
        )
        yield Hazard(
            hand_over,
            f"{queue} {why}, so what is put on one side never reaches the other",
            f"{'use `multiprocessing.Queue`, and ' * is_local}pass it to the child as an argument",
            [
                (use, "the child uses it here"),
                (other_end, "the other end is here"),
                (queue.made, "it is made here"),
            ],
            doubts=doubt(Doubt.HARM, unless=is_local or method),
            causes=[use, other_end],
            trace=[
                (hand_over, "{who} starts the child, which gets a queue of its own"),
                (use, "the child uses that one"),
                (other_end, "{who} never hears of it"),
            ],
        )

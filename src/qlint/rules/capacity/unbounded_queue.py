from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import backlogs, growth
from qlint.model.queues import Queue
from qlint.model.values import Obj
from qlint.rules import Hazard, queue_rule, safe_pattern

_CAVEAT = "`put()` then waits for the consumers, and for ever if they have died"


@queue_rule("QL401", "unbounded-queue")
def check(queue: Queue) -> Iterator[Hazard]:
    """Nothing holds a producer back when the consumers fall behind."""
    made, is_simple = queue.made, queue.type.is_simple
    if not made or not isinstance(queue.atom, Obj) or not queue.is_unbounded:
        return
    cure = f"{'use `queue.Queue(maxsize=...)`' if is_simple else 'pass a `maxsize`'}: {_CAVEAT}"
    backlog = backlogs.of(queue, queue.atom) if growth.needs_limit(queue) else None
    # Whoever chose a queue that takes no limit meant it, unless it is seen to grow.
    if backlog and not (is_simple and backlog.is_speculative):
        source = backlog.source
        yield Hazard(
            made,
            f"{queue} has no limit, {backlog.cause}",
            cure if source or not queue.puts else "limit the work that is admitted, not the queue",
            [
                (source and source.op, "items are put here"),
                (backlog.stall, "the consumer can be held up here"),
            ],
            backlog.doubts,
            trace=[]
            if backlog.is_speculative or not source
            else [
                (backlog.stall, "{who} is held up"),
                (source.op, "{who} goes on putting, and memory fills"),
            ],
            bug=growth.home_of(queue.atom),
        )
    elif not is_simple:
        why = "something else limits what is put on it" if queue.puts else "nothing is put on it"
        yield safe_pattern(made, f"{queue} has no limit", cure, why)

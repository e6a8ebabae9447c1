from __future__ import annotations

from collections.abc import Iterator

from qlint.model.counts import has_small_default
from qlint.model.facts import checks, stopping
from qlint.model.order import (
    is_daemon,
)
from qlint.model.paths import (
    repeats_in,
)
from qlint.model.queues import Queue, patience
from qlint.rules import Report, queue_rule


@queue_rule("QL301", "too-few-sentinels")
def check(queue: Queue) -> Iterator[Report]:
    """Each worker takes one sentinel, so a pool needs as many as it has workers."""
    stop = stopping.shutdown(queue)
    gets = [get for get in stop.gets if get.actor.is_spawned and not stopping.has_other_exit(queue, get)]
    workers = list(dict.fromkeys(get.actor for get in gets))
    count = queue.count(workers)
    if not count.may_be_several or stopping.is_relayed(queue):
        return
    sent, puts = stopping.sentinels_sent(queue)
    related = [
        (workers[0].start, "the workers start here"),
        (gets[0], "each one takes a sentinel here, and stops"),
    ]
    advice = "send one for each worker, in a loop over the workers"
    is_short = count.exceeds(sent)
    if is_short is False or sent.is_open:
        for put in puts:
            if (
                queue.bound
                and patience(put) == "never"
                and checks.is_failure_handled(put)
                and not repeats_in(put, put.loops[-1]) is False
            ):
                message = f"this sentinel is dropped when {queue} is full, and a worker then waits for ever"
                yield Report("warning", put, message, "send it with a blocking `put()`", related, causes=gets)
        return
    if is_short is None and not all(symbol.kind == "setting" for symbol in (count - sent).symbols):
        return
    is_missed = any(worker.waits or is_daemon(worker) is False for worker in workers)
    is_certain = bool(is_short) and is_missed and not count.is_open and not has_small_default(count)
    stranded = count - sent
    rest = f"{stranded} will wait" if stranded.number else "the rest wait" if is_short else "any others wait"
    yield Report(
        "error" if is_certain else "warning",
        puts[0],
        f"{sent:sentinel} for {count:worker} on {queue}: {rest} in `get()` for ever",
        advice,
        related,
        causes=gets,
        evidence=(queue, workers, sent, puts),
    )

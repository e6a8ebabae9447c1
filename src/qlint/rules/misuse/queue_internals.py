from __future__ import annotations

from collections.abc import Iterator

from qlint.model import library
from qlint.model.facts import sharing
from qlint.model.queues import Queue, blocks, patience
from qlint.model.values import Obj
from qlint.rules import Report, queue_rule


@queue_rule("QL902", "queue-internals")
def check(queue: Queue) -> Iterator[Report]:
    """`put()` and `get()` keep a count and wake waiters. Going around them does neither."""
    if not isinstance(queue.atom, Obj):
        return
    waiters = [get for get in queue.gets if patience(get) != "never"]
    for change in queue.world.changes_to(queue.atom.member("queue"), queue.atom.member("_queue")):
        frame = change.place.frame
        is_hook = bool(frame.function and frame.function.node.name in ("_init", "_put", "_get", "__init__"))
        if is_hook or sharing.keeps_counts(queue, change):
            continue
        is_added = change.how in library.ADDING_METHODS or change.how.startswith("extend")
        blocked = [put for put in queue.puts if queue.bound and blocks(put) and put.actor is not change.actor]
        victims = queue.joins + (waiters + queue.acks if is_added else blocked)
        if change.how in ("sort", "reverse", "store") or not (victims or queue.is_open):
            continue
        effect = (
            "is not counted, and wakes no consumer"
            if is_added
            else "stays counted as unfinished, and wakes no producer"
        )
        yield Report(
            "error" if victims and not victims[0].actor.is_outside else "warning",
            change,
            f"what is {'added to' if is_added else 'removed from'} {queue} this way {effect}",
            "use `put()`"
            if is_added
            else "take the items with `get_nowait()`, and call `task_done()` for each",
            [(victims[0] if victims else None, "this can then wait for ever")],
        )
    for hook in sharing.dropping_hooks(queue) if queue.joins else ():
        yield Report(
            "error",
            hook,
            f"`_put` drops some items, but `put()` has counted them, so `join()` on {queue} waits for ever",
            "override `put()` instead, and drop the item before it is counted",
            [(queue.joins[0], "the join that hangs")],
        )

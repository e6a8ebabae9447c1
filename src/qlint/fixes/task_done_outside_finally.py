"""QL201: puts the work in a `try`, and `task_done()` in its `finally`. The whole cure catches too."""

from __future__ import annotations

from contextlib import suppress

import libcst as cst

from qlint.facts import acks, looping, raising
from qlint.findings import Repair
from qlint.fixes import NoFixError, flow, require, shapes, trailing
from qlint.fixes.catching import carrying_on
from qlint.fixes.draft import Draft
from qlint.fixes.early_acks import without_early_acks
from qlint.fixes.excerpt import rewritten_all
from qlint.fixes.taking import separate
from qlint.model.events import Op
from qlint.model.paths import Failure, follow
from qlint.model.queues import Queue
from qlint.waits import deaths

_TITLE = "move `task_done()` into `finally`"


def fix(ack: Op, evidence: tuple[Queue, raising.Skip]) -> Repair:
    queue, (get, _, failure, _) = evidence
    require(not acks.batch_loops(queue, get))
    draft = Draft(ack.module)
    line = draft.own_line(draft.method_call(ack))
    taken_at, fails_at = (flow.offset_in(ack.place.frame, event) for event in (get, failure.event))

    last = trailing.outermost_ending_with(draft, line, taken_at)
    run = [*_work_before(draft, last, taken_at, fails_at), last]
    span = range(draft.span(run[0]).start, draft.span(last).stop)
    require(fails_at in span)
    has_get = taken_at in span
    region = {event for event in flow.events_in(span, ack) if not has_get or event.seq > get.seq}
    require(not any(queue.does(event, "get", "join") for event in region))

    # The `finally` will stand in for the acknowledgements of early exits.
    early = [event for event in region if queue.does(event, "task_done") and event is not ack]
    removals = without_early_acks(draft, early, run)
    beyond = flow.reachable_from(region, lambda e: e is ack or e in early or queue.does(e, "get"))
    require(not any(queue.does(event, "task_done") or event in region for event in beyond))
    gains_exits = last is not line or len(list(shapes.jumps(run))) > len(early)
    if gains_exits:
        require(flow.holds_item(queue, get, region) and not flow.has_helpers(queue))
        require(not shapes.hands_back(run) and not flow.is_acknowledged_by_a_caller(queue, ack))

    if last is not line:
        trailing.remove_from_its_block(draft, line, removals)
    work = rewritten_all([statement for statement in run if statement is not line], removals)
    head = []
    if has_get:
        taking = separate(draft, get)
        require(taking.original is run[0] and taking.use)
        head, work = [taking.take], [*taking.use, *work[1:]]
    attempt = shapes.try_finally(work, line, draft.indent(last))
    draft.replace_run(run, *head, attempt)

    # A handler that puts the item back would now do so after `join()` may have returned.
    is_retried = any(queue.does(event, "put") and event.place.caught for event in beyond)
    if not _still_dies(queue, get, failure):
        return draft.repair(_TITLE, is_safe=not is_retried)
    half = draft.repair(f"{_TITLE}; an error still ends the worker", is_safe=not is_retried)
    whole = None
    with suppress(NoFixError):
        draft.replace_run(run, *head, carrying_on(draft, queue, attempt, last, region))
        whole = draft.repair(f"log the error, go on, and {_TITLE}", is_safe=False)
    return half._replace(is_partial=True, whole=whole)


def _still_dies(queue: Queue, get: Op, failure: Failure) -> bool:
    """Whether the error keeps the worker from its next item, and nobody hears of that."""
    steps = follow(failure.event, lambda event: queue.does(event, "get"), raising=failure.exception)
    ends = any(step.is_death for step in steps) or not any(isinstance(step.event, Op) for step in steps)
    return (
        ends and looping.is_repeated(queue, get) and not deaths.is_supervised(queue, get.actor, queue.joins)
    )


def _work_before(
    draft: Draft, last: cst.BaseStatement, taken_at: int, fails_at: int
) -> list[cst.BaseStatement]:
    """The statements since the get, without the tests for a sentinel that open them."""
    before = draft.siblings(last)[0]
    work = [
        statement
        for statement in before
        if draft.span(statement).stop > taken_at or taken_at > draft.span(last).stop
    ]
    while work and fails_at not in draft.span(work[0]):
        is_guard = isinstance(work[0], cst.If) and not work[0].orelse and shapes.leaves(work[0].body)
        if not is_guard and taken_at not in draft.span(work[0]):
            break
        del work[0]
    return work

"""QL201: puts the work in a `try`, and `task_done()` in its `finally`."""

from __future__ import annotations

import libcst as cst

from qlint.facts import acks
from qlint.findings import Repair
from qlint.fixes import flow, require, shapes
from qlint.fixes.draft import Draft, expect
from qlint.fixes.early_acks import without_early_acks
from qlint.fixes.excerpt import rewritten_all
from qlint.fixes.taking import separate
from qlint.model.events import Op
from qlint.model.queues import Queue


def fix(ack: Op, evidence: tuple[Queue, acks.Skip]) -> Repair:
    queue, (get, _, failure, _) = evidence
    require(not acks.batch_loops(queue, get))
    draft = Draft(ack.module)
    line = draft.own_line(draft.method_call(ack))
    taken_at, fails_at = (flow.offset_in(ack.place.frame, event) for event in (get, failure.event))

    last = _outermost_ending_with(draft, line, taken_at)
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
        _remove_from_its_block(draft, line, removals)
    work = rewritten_all([statement for statement in run if statement is not line], removals)
    head = []
    if has_get:
        taking = separate(draft, draft.method_call(get))
        require(taking.original is run[0] and taking.use)
        head, work = [taking.take], [*taking.use, *work[1:]]
    draft.replace_run(run, *head, shapes.try_finally(work, line, draft.indent(last)))

    # A handler that puts the item back would now do so after `join()` may have returned.
    is_retried = any(queue.does(event, "put") and event.place.caught for event in beyond)
    return draft.repair("move `task_done()` into `finally`", is_safe=not is_retried)


def _outermost_ending_with(draft: Draft, line: cst.BaseStatement, taken_at: int) -> cst.BaseStatement:
    """The `try` or `with`, after the get, whose last act is this line; or else the line."""
    statement = line
    while not draft.siblings(statement)[1]:
        clause = draft.parent(draft.parent(statement))
        owner = draft.parent(clause) if isinstance(clause, cst.Else | cst.Finally) else clause
        if not isinstance(owner, cst.Try | cst.With) or draft.span(owner).start <= taken_at:
            break
        if isinstance(owner, cst.Try) and clause is not (owner.finalbody or owner.orelse or owner):
            break
        if not isinstance(draft.parent(owner), cst.IndentedBlock):
            break
        statement = owner
    return statement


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


def _remove_from_its_block(
    draft: Draft, line: cst.BaseStatement, removals: dict[cst.CSTNode, list[cst.CSTNode]]
) -> None:
    if draft.siblings(line)[0]:
        removals[line] = []
        return
    clause = draft.parent(draft.parent(line))
    require(
        isinstance(clause, cst.Else | cst.Finally)
        and len(shapes.comments_in(clause)) == len(shapes.comments_in(line))
    )
    owner = expect(draft.parent(clause), cst.Try)
    field = "orelse" if isinstance(clause, cst.Else) else "finalbody"
    if owner.handlers:
        removals[owner] = [*rewritten_all([owner.with_changes(**{field: None})], removals)]
    else:
        body = rewritten_all(shapes.statements_of(owner.body), removals)
        removals[owner] = [shapes.under(shapes.lines_above(owner), body[0]), *body[1:]]

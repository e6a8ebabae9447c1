"""QL203: takes the get out of the `try` whose `finally` acknowledges, or drops what that repeats."""

from __future__ import annotations

import libcst as cst

from qlint.findings import Repair
from qlint.fixes import flow, require, shapes
from qlint.fixes.draft import Draft, expect
from qlint.fixes.early_acks import without_early_acks
from qlint.fixes.taking import Taking, separate
from qlint.model.events import Op
from qlint.model.queues import Queue

_TITLE = "take the get out of the `try` that acknowledges"
_EMPTY = {"Empty", "QueueEmpty"}
_STOPS = {"CancelledError", "KeyboardInterrupt", "SystemExit", "ShutDown", "QueueShutDown"}
# Both the get and the work may raise these. A bare `except` has no name.
_SHARED = {"", "BaseException", "TimeoutError", *_STOPS}


def fix(ack: Op, evidence: tuple[Queue, Op, str]) -> Repair:
    queue, get, _ = evidence
    draft = Draft(ack.module)
    line = draft.own_line(draft.method_call(ack))
    cleanup = expect(draft.parent(draft.parent(line)), cst.Finally)
    attempt = expect(draft.parent(cleanup), cst.Try)
    region = flow.events_in(draft.span(attempt), ack)
    early = [event for event in region if queue.does(event, "task_done") and event.node is not ack.node]
    require(all(event is get for event in region if queue.does(event, "get")))

    if get not in region:
        require(flow.holds_item(queue, get, region))
        for old, new in without_early_acks(draft, early, [attempt]).items():
            draft.replace(old, *new)
        return draft.repair("leave the acknowledgement to the `finally`", is_safe=True)

    require(not early)
    taking = separate(draft, get)
    before, after = draft.siblings(taking.original)
    require(draft.parent(taking.original) is attempt.body)
    require(not isinstance(shapes.only(taking.original), cst.Return) or not attempt.handlers)
    work = [*taking.use, *after]
    others_fail = any(isinstance(event, Op) and event is not get and event.failures for event in region)
    is_alone = draft.siblings(line) == ([], [])
    if work and is_alone and not before and not others_fail and _can_split(queue, get, attempt):
        draft.replace(attempt, *_split(attempt, taking, work))
        return draft.repair(_TITLE, is_safe=True)

    require(not isinstance(shapes.only(taking.original), cst.Return))
    draft.replace(attempt, _nested(draft, attempt, line, [*before, taking.take], work))
    # The acknowledgement now comes before the handlers, and before the rest of the cleanup.
    handles_work = work and any(not shapes.caught(handler) <= _EMPTY | _STOPS for handler in attempt.handlers)
    return draft.repair(_TITLE, is_safe=not handles_work and not draft.siblings(line)[0])


def _can_split(queue: Queue, get: Op, attempt: cst.Try) -> bool:
    """Whether each handler is plainly for the get alone, or for the work alone."""
    for_get = [handler for handler in attempt.handlers if shapes.caught(handler) <= _EMPTY]
    for_work = [handler for handler in attempt.handlers if handler not in for_get]
    if not all(shapes.leaves(handler.body) for handler in for_get):
        return False
    if not for_work:
        return not attempt.orelse
    raises_only_empty = queue.type.family in ("thread", "asyncio") and not queue.calls("shutdown")
    return (
        raises_only_empty
        and not get.deadline
        and (not get.failures or attempt.handlers[0] in for_get)
        and not any(shapes.caught(handler) & (_SHARED | _EMPTY) for handler in for_work)
    )


def _split(attempt: cst.Try, taking: Taking, work: shapes.Statements) -> list[cst.BaseStatement]:
    block = expect(attempt.body, cst.IndentedBlock)
    for_get = [handler for handler in attempt.handlers if shapes.caught(handler) <= _EMPTY]
    for_work = [handler for handler in attempt.handlers if handler not in for_get]
    first = taking.take
    if for_get:
        first = cst.Try(cst.IndentedBlock([first], indent=block.indent), handlers=for_get)
    body = block.with_changes(body=shapes.opened(work, block.indent)[1].body)
    return [
        shapes.under(attempt.leading_lines, first),
        attempt.with_changes(body=body, handlers=for_work, leading_lines=()),
    ]


def _nested(
    draft: Draft, attempt: cst.Try, ack: cst.BaseStatement, head: shapes.Statements, work: shapes.Statements
) -> cst.Try:
    """Leaves every handler where it is, and acknowledges in a `try` of its own after the get."""
    indent = draft.indent(ack)
    cleanup = expect(attempt.finalbody, cst.Finally)
    rest = [statement for side in draft.siblings(ack) for statement in side]
    require(rest or (attempt.handlers and len(shapes.comments_in(cleanup)) == len(shapes.comments_in(ack))))
    finalbody = cleanup.with_changes(body=shapes.refilled(cleanup.body, rest, indent)) if rest else None
    if attempt.orelse or (not work and attempt.handlers):
        require(not work)
        old = attempt.orelse or cst.Else(cst.IndentedBlock([], indent=indent))
        guarded = shapes.try_finally(shapes.statements_of(old.body), ack, indent)
        orelse = old.with_changes(body=shapes.refilled(old.body, [guarded], indent))
        return attempt.with_changes(orelse=orelse, finalbody=finalbody)
    body = shapes.refilled(attempt.body, [*head, shapes.try_finally(work, ack, indent)], indent)
    return attempt.with_changes(body=body, finalbody=finalbody)

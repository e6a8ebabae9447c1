"""QL208: gives back what was borrowed however the work ends, or on an error where it is otherwise kept."""

from __future__ import annotations

from contextlib import suppress

import libcst as cst

from qlint.findings import Repair
from qlint.fixes import NoFixError, flow, require, shapes, trailing
from qlint.fixes.draft import Draft, expect
from qlint.fixes.early_acks import without_early_acks
from qlint.fixes.excerpt import rewritten_all, walk
from qlint.fixes.taking import item_expression
from qlint.model.events import CREDIBLE, Event, Op
from qlint.model.model import Model
from qlint.model.paths import Failure, follow
from qlint.model.values import Obj
from qlint.waits import leaving
from qlint.waits.loans import Loan


def fix(taking: Op, evidence: tuple[Model, Loan, Failure | None]) -> Repair:
    model, loan, failure = evidence
    require(not failure or failure.event.actor is taking.actor)
    draft = Draft(taking.module)
    call = draft.written_call(taking)
    take = draft.statement(call)
    # A call that returns at all must have got it, and the statement may do nothing more.
    require(draft.parent(item_expression(draft, call)) is shapes.only(take))
    require(isinstance(shapes.only(take), cst.Assign | cst.AnnAssign if loan.queue else cst.Expr))
    require(loan.queue or not call.args)
    rest = draft.siblings(take)[1]
    require(rest)
    region = flow.events_in(shapes.extent(draft, rest), taking)
    returns = [event for event in region if event in loan.returns]
    usual = [event for event in returns if not event.place.caught]
    fails_at = flow.offset_in(taking.place.frame, failure.event) if failure else None
    if usual:
        with suppress(NoFixError):
            return _in_finally(draft, loan, take, max(usual, key=lambda event: event.seq), fails_at)
    if fails_at is None:
        raise NoFixError
    if returns:
        return _in_handler(draft, [event for event in returns if event.place.caught], fails_at)
    return _on_error(draft, model, loan, take, region)


def _in_finally(
    draft: Draft, loan: Loan, take: cst.BaseStatement, back: Event, fails_at: int | None
) -> Repair:
    taking, rest = loan.taking, draft.siblings(take)[1]
    require(back.place.frame is taking.place.frame and isinstance(back, Op))
    call, giving = draft.call(taking), draft.call(back)
    require(shapes.receiver(call).deep_equals(shapes.receiver(giving)))
    line = draft.own_line(giving)
    last = trailing.outermost_ending_with(draft, line, taking.node.start)
    require(last in rest)
    run = rest[: rest.index(last) + 1]
    span = shapes.extent(draft, run)
    require(fails_at is None or fails_at in span)
    require(not any(shapes.binds(run, part) for part in walk(giving) if shapes.is_reference(part)))

    region = flow.events_in(span, taking)
    require(not any(event in loan.takings for event in region))
    early = [event for event in region if event in loan.returns and event.node is not back.node]
    require(all(draft.call(event).deep_equals(giving) for event in early))
    removals = without_early_acks(draft, early, run)
    ends = {back, *early}
    beyond = flow.reachable_from(region, lambda event: event in ends or event in loan.takings)
    require(all(event in ends for event in beyond if event in loan.returns))
    if last is not line:
        trailing.remove_from_its_block(draft, line, removals)
    work = rewritten_all([statement for statement in run if statement is not line], removals)
    require(work)

    lock = loan.lender if isinstance(loan.lender, Obj) and not loan.queue else None
    if lock and not lock.cls and not giving.args and isinstance(draft.parent(call), cst.Expr | cst.Await):
        draft.replace_run([take, *run], _with(draft, take, call, work, line))
        title = "hold it in a `with`"
    else:
        draft.replace_run(run, shapes.try_finally(work, line, draft.indent(take)))
        title = "give it back in `finally`"
    # An error may have spoiled a pool's item, an early exit may keep a lock on purpose, and code that
    # can reach the lock may be what releases it.
    is_private = lock and not lock.cls and not lock.escaped and not taking.place.frame.namespace.is_packaged
    own = {event.node for event in (back, *early)}
    is_own_duty = all(op.is_scoped or op.node in own for op in loan.returns)
    keeps_exits = last is line and len(list(shapes.jumps(run))) == len(early)
    return draft.repair(
        title, is_safe=is_private and is_own_duty and keeps_exits and not shapes.hands_back(run)
    )


def _with(
    draft: Draft, take: cst.BaseStatement, call: cst.Call, work: shapes.Statements, release: cst.BaseStatement
) -> cst.With:
    block = shapes.opened(work, draft.indent(take))[1]
    header = expect(take, cst.SimpleStatementLine).trailing_whitespace
    return cst.With(
        [cst.WithItem(shapes.receiver(call))],
        block.with_changes(header=header, footer=shapes.comments_in(release)),
        asynchronous=cst.Asynchronous() if isinstance(draft.parent(call), cst.Await) else None,
        leading_lines=shapes.lines_above(take),
    )


def _in_handler(draft: Draft, returns: list[Op], fails_at: int) -> Repair:
    """A handler gives it back and raises, but a cancellation is no `Exception`."""
    for back in returns:
        line = draft.own_line(draft.call(back))
        handler = draft.parent(draft.parent(line))
        attempt = draft.parent(handler)
        if not isinstance(attempt, cst.Try) or fails_at not in draft.span(attempt.body):
            continue
        if handler is not attempt.handlers[-1] or shapes.caught(attempt.handlers[-1]) != {"Exception"}:
            continue
        *steps, end = shapes.statements_of(attempt.handlers[-1].body)
        if steps == [line] and not getattr(shapes.only(end), "exc", True):
            wider = attempt.handlers[-1].with_changes(type=cst.Name("BaseException"))
            draft.replace(handler, wider)
        else:
            require(not any(shapes.binds([handler], name) for name in shapes.names_in(line)))
            giving = shapes.line(expect(line, cst.SimpleStatementLine).body[0])
            draft.replace(handler, handler, _for_any_exit(giving, draft.indent(line)))
        return draft.repair("give it back after a cancellation too", is_safe=False)
    raise NoFixError


def _for_any_exit(giving: cst.BaseStatement, indent: str | None) -> cst.ExceptHandler:
    block = cst.IndentedBlock([giving, shapes.line(cst.Raise())], indent=indent)
    return cst.ExceptHandler(block, cst.Name("BaseException"))


def _on_error(draft: Draft, model: Model, loan: Loan, take: cst.BaseStatement, region: list[Event]) -> Repair:
    """The function is meant to return with it taken."""
    taking, rest = loan.taking, draft.siblings(take)[1]
    errors = model.dangers.at_least(CREDIBLE)
    failures = [failure for event in region for failure in (*errors(event), *leaving.cancellation(event))]
    offsets = [flow.offset_in(taking.place.frame, failure.event) for failure in failures]
    places = [
        index for index, statement in enumerate(rest) if any(o in draft.span(statement) for o in offsets)
    ]
    require(places)
    run = rest[places[0] : places[-1] + 1]
    require(not any(isinstance(node, cst.Yield) for node in walk(*run)))
    for failure in failures:  # no outer handler may give it back as well
        steps = follow(failure.event, [*loan.returns, *loan.takings].__contains__, raising=failure.exception)
        require(not any(step.event in loan.returns for step in steps))

    lender = shapes.receiver(draft.call(taking))
    giving = "release()"
    if loan.queue:
        item = expect(expect(shapes.only(take), cst.Assign).targets[0].target, cst.Name)
        require("put_nowait" not in loan.queue.type.lacks and not loan.queue.type.has_ends)
        require(not shapes.binds(rest[: places[-1] + 1], item))
        giving = f"put_nowait({item.value})"
    require(not shapes.binds(rest[: places[-1] + 1], lender))
    indent = draft.indent(take)
    handler = _for_any_exit(cst.parse_statement(f"{shapes.code(lender)}.{giving}"), indent)
    blanks, block = shapes.opened(run, indent)
    draft.replace_run(run, cst.Try(block, handlers=[handler], leading_lines=blanks))
    return draft.repair("give it back after an error", is_safe=False)

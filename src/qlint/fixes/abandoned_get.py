"""QL804: cancels the get that `asyncio.wait()` leaves, or moves a timeout to the get in the thread."""

from __future__ import annotations

import libcst as cst

from qlint.findings import Repair
from qlint.fixes import imports, require, shapes
from qlint.fixes.draft import Draft, expect
from qlint.fixes.excerpt import rewritten, walk
from qlint.model.events import Event, Op
from qlint.model.queues import Queue

_STARTERS = ("create_task", "ensure_future")


def fix(get: Op, evidence: tuple[Queue, Event]) -> Repair:
    queue, left_at = evidence
    require(get.is_detached or queue.type.family != "asyncio")
    draft = Draft(get.module)
    return _cancelled(draft, queue, get, left_at) if get.is_detached else _timed(draft, queue, get)


def _cancelled(draft: Draft, queue: Queue, get: Op, race: Event) -> Repair:
    """Straight after the wait: until it is cancelled, it can take an item at any `await`."""
    require(race.place.frame is get.place.frame)
    require(not queue.type.puts_at_once)  # tornado's get is a future, which keeps its place in line
    task = expect(draft.parent(expect(draft.parent(draft.written_call(get)), cst.Arg)), cst.Call)
    require(shapes.last_name(task.func) in _STARTERS)
    wait = draft.statement_at(race.node.start)
    small = shapes.only(wait)
    require(isinstance(small, cst.Assign | cst.Expr))
    owner = draft.parent(draft.parent(wait))
    is_guarded = isinstance(owner, cst.Try) and not owner.handlers and list(owner.body.body) == [wait]
    guard = expect(owner, cst.Try) if is_guarded else None
    outer = guard or wait
    before, after = draft.siblings(outer)

    made, head, new = draft.statement(task), [], outer
    if made is wait:
        holder = draft.parent(expect(draft.parent(task), cst.Element))
        require(isinstance(draft.parent(holder), cst.Arg) and not shapes.comments_in(task))
        name = draft.fresh_name("getter", task)
        naming = cst.Assign([cst.AssignTarget(cst.Name(name))], task)
        head = [cst.SimpleStatementLine([naming], leading_lines=shapes.lines_above(outer))]
        new = rewritten(outer, {task: [cst.Name(name)]}).with_changes(leading_lines=())
    else:
        assignment = expect(draft.parent(task), cst.Assign)
        name = expect(assignment.targets[0].target, cst.Name).value
        require(
            made in before and not shapes.binds([*before[before.index(made) + 1 :], outer], cst.Name(name))
        )
    uses = [found for found in shapes.names_in(*after) if found.value == name]
    require(all(_only_looks(draft, use) for use in uses))

    cancel: cst.BaseStatement = cst.parse_statement(f"{name}.cancel()")
    old = [outer]
    if after and shapes.code(expect(cancel, cst.SimpleStatementLine).body[0]) == _text(after[0]):
        old, cancel = [outer, after[0]], after[0]
    if isinstance(new, cst.Try) and new.finalbody:
        block = shapes.refilled(new.finalbody.body, [*shapes.statements_of(new.finalbody.body), cancel], None)
        new = new.with_changes(finalbody=new.finalbody.with_changes(body=block))
    else:
        new = shapes.try_finally([new], cancel, draft.indent(outer))
    draft.replace_run(old, *head, new)
    # The code may count on the get going on: through what is pending, or by looking at it again later.
    return draft.repair("cancel the `get()` in `finally`", is_safe=False)


def _text(statement: cst.BaseStatement) -> str:
    small = shapes.only(statement)
    return shapes.code(small) if small else ""


def _only_looks(draft: Draft, use: cst.Name) -> bool:
    """As opposed to awaiting the task or handing it on, which a cancellation would spoil."""
    above = draft.parent(use)
    if isinstance(above, cst.Attribute):
        return above.attr.value in ("result", "done", "cancel", "cancelled", "exception")
    return isinstance(above, cst.Comparison | cst.ComparisonTarget)


def _timed(draft: Draft, queue: Queue, get: Op) -> Repair:
    """`wait_for(to_thread(q.get), t)` becomes `to_thread(q.get, timeout=t)`, and its handler follows."""
    kind = queue.type_at(get)
    require(kind.has_timeouts and kind.empty == "queue.Empty" and kind.family != "unknown")
    offload = draft.call(get)
    how = shapes.last_name(offload.func)
    require(len(offload.args) == {"to_thread": 1, "run_in_executor": 2}.get(how))
    require(expect(offload.args[-1].value, cst.Attribute).attr.value == "get")
    limit = expect(draft.parent(expect(draft.parent(offload), cst.Arg)), cst.Call)
    require(shapes.last_name(limit.func) == "wait_for" and len(limit.args) == 2)
    require(limit.args[0].value is offload and not limit.args[1].star and not shapes.comments_in(limit))

    # The handler must be for this timeout alone.
    statement = draft.statement(limit)
    attempt = expect(draft.parent(draft.parent(statement)), cst.Try)
    require(sum(isinstance(node, cst.Await | cst.Asynchronous) for node in walk(attempt.body)) == 1)
    handlers = [handler for handler in attempt.handlers if shapes.caught(handler) == {"TimeoutError"}]
    require(
        len(handlers) == 1
        and not any(isinstance(node, cst.Raise) and not node.exc for node in walk(*handlers))
    )

    timeout = limit.args[1].value
    extra = (
        [shapes.keyword("timeout", timeout)]
        if how == "to_thread"
        else [cst.Arg(cst.Name("True")), cst.Arg(timeout)]
    )
    draft.replace(limit, offload.with_changes(args=[*(cst.Arg(arg.value) for arg in offload.args), *extra]))
    empty = cst.parse_expression(imports.spell(draft, "queue", "Empty"))
    draft.replace(expect(handlers[0].type, cst.BaseExpression), empty)  # type: ignore[type-abstract]
    return draft.repair("give the timeout to `get()` itself", is_safe=False)

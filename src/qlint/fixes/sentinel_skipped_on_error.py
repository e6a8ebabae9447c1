"""QL304: sends the sentinel from a `finally`. Never safe: the consumer takes part of the input for all."""

from __future__ import annotations

import libcst as cst

from qlint.facts import workers
from qlint.findings import Repair
from qlint.fixes import flow, require, shapes, trailing
from qlint.fixes.draft import Draft, expect
from qlint.fixes.early_acks import without_early_acks
from qlint.fixes.excerpt import rewritten_all, walk
from qlint.model.events import Event, Op
from qlint.model.paths import Failure
from qlint.model.queues import Queue
from qlint.model.values import is_const
from qlint.waits import replies

_TITLE = "send the sentinel from `finally`"


def fix(put: Op, evidence: tuple[Queue, Failure, bool]) -> Repair:
    queue, failure, is_in_block = evidence
    require(replies.sending(put) is put and not _would_block_a_cancellation(queue, put))
    # A consumer may count the Nones of several producers, and the report is then at the first reply.
    markers = replies.end_markers(queue).puts or [op for op in queue.puts if is_const(op.item, None)]
    put = next((op for op in markers if op.place.frame is put.place.frame and op.seq >= put.seq), put)
    require(put in markers and not put.place.is_cleanup)
    draft = Draft(put.module)
    line = draft.own_line(draft.written_call(put))
    tail = _tail(draft, line)
    removals: dict[cst.CSTNode, list[cst.CSTNode]] = {}
    if loop := _loop_left_after(draft, tail):
        last: cst.BaseStatement = loop
    else:
        last = trailing.outermost_ending_with(draft, tail[0], -1) if len(tail) == 1 else tail[0]
    run = [*draft.siblings(last)[0], *([] if last is tail[0] else [last])]
    run = _from_yield(run) if is_in_block else _without_setup(run, tail)
    require(run and not any(shapes.binds(run, name) for name in shapes.names_read(tail)))
    require(not any(shapes.rebinds(run, part) for part in walk(*tail) if isinstance(part, cst.Attribute)))
    span = range(draft.span(run[0]).start, draft.span(run[-1]).stop)
    require(is_in_block or flow.offset_in(put.place.frame, failure.event) in span)

    # The `finally` stands in for the same sentinel before an early exit, and nothing else may send one.
    region = flow.events_in(span, put)
    others = [e for e in region if e is not put and (e in markers or _tells_of_an_error(queue, e))]
    for other in others:
        require(len(tail) == 1 and _sent(draft.own_line(draft.call(other))) == _sent(tail[0]) != "")
        require(draft.call(other).func.deep_equals(draft.call(put).func) and tail[0] is line)
    exits = [*shapes.jumps(run), *(shapes.jumps([loop.body]) if loop else ())]
    removals |= without_early_acks(draft, others, [*run, *([loop.body] if loop else [])])
    beyond = flow.reachable_from(region, lambda event: event is put or event in others)
    require(not any(e in markers and e is not put and e not in others for e in beyond))
    require(not any(isinstance(jump, cst.Continue) for jump in shapes.jumps(run)))
    if loop:
        removals |= {statement: [] for statement in tail}
        sending = [draft.own_line(draft.call(other)) for other in others]
        after = [shapes.only(draft.siblings(statement)[1][0]) for statement in (*sending, tail[-1])]
        require(all(jump in after or isinstance(jump, cst.Continue) for jump in exits))
    elif last is not tail[0]:
        require(not queue.type.has_ends)  # a `with` closes the stream
        trailing.remove_from_its_block(draft, tail[0], removals)
    new = shapes.try_finally(rewritten_all(run, removals), tail[0], draft.indent(last), *tail[1:])
    draft.replace_run([*run, *(tail if last is tail[0] else ())], new)
    return draft.repair(_TITLE, is_safe=False)


def _would_block_a_cancellation(queue: Queue, put: Op) -> bool:
    """A `finally` also runs when the task is cancelled, and by then nobody may be making room."""
    task = put.actor
    may_be_cancelled = (
        workers.is_cancelled(task) or workers.is_in_a_group(task) or workers.is_out_of_hand(task)
    )
    return put.is_awaited and not queue.is_unbounded and may_be_cancelled


def _tells_of_an_error(queue: Queue, event: Event) -> bool:
    return queue.does(event, "put") and bool(event.place.caught)


def _sent(statement: cst.CSTNode) -> str:
    """What a line that only puts sends, or a loop around such a line."""
    if isinstance(statement, cst.For) and not statement.orelse:
        body = shapes.statements_of(statement.body)
        return _sent(body[0]) if len(body) == 1 else ""
    small = shapes.only(statement)
    value = small.value if isinstance(small, cst.Expr) else None
    call = value.expression if isinstance(value, cst.Await) else value
    is_put = isinstance(call, cst.Call) and shapes.last_name(call.func).startswith(("put", "send"))
    return shapes.code(call.args[0].value) if isinstance(call, cst.Call) and is_put and call.args else ""


def _tail(draft: Draft, line: cst.BaseStatement) -> list[cst.BaseStatement]:
    """The put, with its loop over the consumers and the same sentinels for other queues."""
    sent, owner = _sent(line), draft.parent(draft.parent(line))
    require(sent)
    tail = [owner if isinstance(owner, cst.For) and _sent(owner) else line]
    before, after = draft.siblings(tail[0])
    while before and _sent(before[-1]) == sent:
        tail.insert(0, before.pop())
    while after and _sent(after[0]) == sent:
        tail.append(after.pop(0))
    return tail


def _loop_left_after(draft: Draft, tail: shapes.Statements) -> cst.While | None:
    """The `while True` of `if is_over: put(None); break`."""
    after = draft.siblings(tail[-1])[1]
    if not after or not shapes.is_plain_jump(after[0]):
        return None
    owner = draft.parent(draft.parent(tail[0]))
    if not isinstance(owner, cst.If | cst.Else | cst.ExceptHandler):
        return None
    scopes = (a for a in draft.ancestors(owner) if isinstance(a, cst.For | cst.While | cst.FunctionDef))
    loop = next(scopes, None)
    if not isinstance(loop, cst.While):
        return None
    require(shapes.code(loop.test) in ("True", "1") and not loop.orelse)
    require(not isinstance(shapes.only(after[0]), cst.Continue))
    return expect(loop, cst.While)


def _from_yield(run: list[cst.BaseStatement]) -> list[cst.BaseStatement]:
    """A manager's consumer may not have been started before that."""
    own = ((i, s) for i, s in enumerate(run) if not isinstance(s, cst.FunctionDef | cst.ClassDef))
    yields = (i for i, statement in own if any(isinstance(n, cst.Yield) for n in walk(statement)))
    return run[next(yields, len(run)) :]


def _without_setup(run: list[cst.BaseStatement], tail: shapes.Statements) -> list[cst.BaseStatement]:
    """Leaves out the docstring, what cannot fail, and what binds a name that the put needs."""
    needed = [*shapes.names_read(tail), *(part for part in walk(*tail) if isinstance(part, cst.Attribute))]
    binding = [i for i, statement in enumerate(run) if any(shapes.binds([statement], n) for n in needed)]
    rest = run[max(binding, default=-1) + 1 :]
    while rest and shapes.is_inert(rest[0]):
        del rest[0]
    return rest

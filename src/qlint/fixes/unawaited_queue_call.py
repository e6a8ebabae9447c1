"""QL803: adds the missing `await`."""

from __future__ import annotations

import libcst as cst

from qlint.findings import Repair
from qlint.fixes import require
from qlint.fixes.draft import Draft
from qlint.model.counts import times, total
from qlint.model.events import Op
from qlint.model.queues import Queue

_SCOPES = (cst.FunctionDef, cst.Lambda, cst.ClassDef, cst.GeneratorExp, cst.Parameters)


def fix(op: Op, is_async: bool) -> Repair:
    require(is_async)
    draft = Draft(op.module)
    call = draft.method_call(op)
    scope = next((above for above in draft.ancestors(call) if isinstance(above, _SCOPES)), None)
    require(isinstance(scope, cst.FunctionDef) and scope.asynchronous)

    above = draft.parent(call)
    awaited = cst.Await(call.with_changes(lpar=(), rpar=()), lpar=call.lpar, rpar=call.rpar)
    if isinstance(above, cst.Attribute | cst.Subscript | cst.Call) and not call.lpar:
        awaited = awaited.with_changes(lpar=[cst.LeftParen()], rpar=[cst.RightParen()])
    draft.replace(call, awaited)
    # A call that has never waited may now wait for ever.
    is_safe = op.method == "put" and isinstance(above, cst.Expr) and all(map(_always_has_room, op.queues))
    return draft.repair("add `await`", is_safe=is_safe)


def _always_has_room(queue: Queue) -> bool:
    if queue.is_unbounded:
        return True
    if any(put.actor.origin.is_outside for put in queue.puts):
        return False
    sent = total(times(put, queue.atom) for put in queue.puts).number
    return sent is not None and queue.bound is not None and sent <= (queue.bound.number or 0)

"""QL602: turns the `if` around a wait into `while`. Never safe: a bare notify may be the signal to stop."""

from __future__ import annotations

import libcst as cst

from qlint.findings import Repair
from qlint.fixes import require, shapes
from qlint.fixes.draft import Draft, expect
from qlint.fixes.excerpt import walk
from qlint.model.events import Assume, Op
from qlint.model.queues import blocks
from qlint.model.resolve import resolve
from qlint.model.values import objects


def fix(wait: Op, tested: Assume) -> Repair:
    # In a loop, a timed wait would no longer give up.
    require(blocks(wait) and tested.place.frame is wait.place.frame)
    draft = Draft(wait.module)
    statement = expect(draft.parent(_awaited(draft, draft.method_call(wait))), cst.Expr)
    holder = draft.parent(statement)
    suite = holder if isinstance(holder, cst.SimpleStatementSuite) else draft.parent(holder)
    require(isinstance(suite, cst.BaseSuite))
    choice = expect(draft.parent(suite), cst.If)
    require(not choice.orelse and not isinstance(draft.parent(choice), cst.If))
    require(not any(shapes.jumps([suite])) and not shapes.leaves(choice.body))
    require(_can_change(choice.test, wait))
    loop = cst.While(
        choice.test,
        choice.body,
        leading_lines=choice.leading_lines,
        whitespace_after_while=choice.whitespace_before_test,
        whitespace_before_colon=choice.whitespace_after_test,
    )
    draft.replace(choice, loop)
    return draft.repair("wait in a `while` loop", is_safe=False)


def _awaited(draft: Draft, call: cst.Call) -> cst.CSTNode:
    above = draft.parent(call)
    return above if isinstance(above, cst.Await) else call


def _can_change(test: cst.BaseExpression, wait: Op) -> bool:
    """No other thread can reach a local flag, so a loop would go on testing what it once was."""
    if isinstance(test, cst.UnaryOperation):
        return _can_change(test.expression, wait)
    if isinstance(test, cst.BooleanOperation):
        return _can_change(test.left, wait) and _can_change(test.right, wait)
    if any(isinstance(node, cst.Attribute | cst.Subscript | cst.Call) for node in walk(test)):
        return True
    frame = wait.place.frame
    return any(
        not frame.function
        or name.value not in frame.local_names
        or objects(resolve(frame.fields.get(name.value, ())), "list", "deque", "dict", "set")
        for name in shapes.names_in(test)
        if name.value not in ("None", "True", "False")
    )

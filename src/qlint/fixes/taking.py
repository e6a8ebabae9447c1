"""Gives a `get` a statement of its own, so that a `try` can hold it alone or leave it out."""

from __future__ import annotations

from typing import NamedTuple

import libcst as cst

from qlint.fixes import require, shapes
from qlint.fixes.draft import Draft, expect
from qlint.fixes.excerpt import rewritten, walk
from qlint.model.events import Op

# Each of these always evaluates the part that holds the get.
_UNCONDITIONAL = (
    *(cst.Arg, cst.Call, cst.Await, cst.Attribute, cst.Subscript, cst.Element, cst.Tuple, cst.List),
    *(cst.BinaryOperation, cst.Yield, cst.Assign, cst.AnnAssign, cst.AugAssign, cst.Return, cst.Expr),
)


class Taking(NamedTuple):
    original: cst.BaseStatement
    take: cst.BaseStatement  # does nothing but get the item
    use: list[cst.BaseStatement]  # what else the original did, if anything


def item_expression(draft: Draft, get: cst.Call) -> cst.BaseExpression:
    """The get, with the `await`, tornado's `yield` and `wait_for` that belong to it."""
    expression: cst.BaseExpression = get
    if isinstance(argument := draft.parent(get), cst.Arg):
        outer = expect(draft.parent(argument), cst.Call)
        expression = outer if shapes.last_name(outer.func) == "wait_for" else get
    above = draft.parent(expression)
    if isinstance(above, cst.Yield) and shapes.awaits_by_yield(draft, get):
        return above
    return above if isinstance(above, cst.Await) else expression


def separate(draft: Draft, op: Op, instead: cst.BaseExpression | None = None) -> Taking:
    """`instead` takes the place of the get."""
    get = draft.method_call(op)
    item, statement = item_expression(draft, get), draft.statement(get)
    # Under a wrapper such as `with_timeout()`, the call gives only a promise of the item.
    is_promise = op.spelling == "get" and any(queue.type_at(op).family == "asyncio" for queue in op.queues)
    require(not is_promise or isinstance(item, cst.Await | cst.Yield))
    require(shapes.only(statement))
    small = expect(statement, cst.SimpleStatementLine).body[0]
    new = instead or item.with_changes(lpar=(), rpar=())
    if draft.parent(item) is small and isinstance(small, cst.Assign | cst.AnnAssign | cst.Expr | cst.Return):
        return Taking(statement, rewritten(statement, {item: [instead or item]}), [])

    above = list(draft.ancestors(item))
    require(all(isinstance(node, _UNCONDITIONAL) for node in above[: above.index(statement)]))
    effects = (node for node in walk(small) if isinstance(node, cst.Call | cst.Await | cst.NamedExpr))
    require(all(draft.span(node).stop > draft.span(item).start for node in effects))
    require(not any(isinstance(node, cst.Comment) for node in walk(item)))
    require("\n" not in shapes.code(new).partition("(")[0])  # it may have relied on brackets around it
    name = draft.fresh_name("item", get)
    take = cst.SimpleStatementLine(
        [cst.Assign([cst.AssignTarget(cst.Name(name))], new)], leading_lines=shapes.lines_above(statement)
    )
    use = rewritten(statement, {item: [cst.Name(name)]}).with_changes(leading_lines=())
    return Taking(statement, take, [use])

"""Gives a `get` a statement of its own, so that a `try` can hold it alone or leave it out."""

from __future__ import annotations

from typing import NamedTuple

import libcst as cst

from qlint.fixes import require, shapes
from qlint.fixes.draft import Draft, expect
from qlint.fixes.excerpt import rewritten, walk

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
    """The get, with the `await` and `wait_for` that belong to it."""
    expression: cst.BaseExpression = get
    if isinstance(argument := draft.parent(get), cst.Arg):
        outer = expect(draft.parent(argument), cst.Call)
        expression = outer if shapes.last_name(outer.func) == "wait_for" else get
    above = draft.parent(expression)
    return above if isinstance(above, cst.Await) else expression


def separate(draft: Draft, get: cst.Call, instead: cst.BaseExpression | None = None) -> Taking:
    """`instead` takes the place of the get."""
    item, statement = item_expression(draft, get), draft.statement(get)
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

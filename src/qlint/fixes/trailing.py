"""Takes a statement out of the `try` and `with` blocks that it ends, so that a `finally` can hold it."""

from __future__ import annotations

import libcst as cst

from qlint.fixes import require, shapes
from qlint.fixes.draft import Draft, expect
from qlint.fixes.excerpt import rewritten_all


def outermost_ending_with(draft: Draft, line: cst.BaseStatement, taken_at: int) -> cst.BaseStatement:
    """The `try` or `with`, after the taking, whose last act is this line; or else the line."""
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


def remove_from_its_block(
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

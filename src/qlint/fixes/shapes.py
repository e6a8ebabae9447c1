"""Recognises and builds the statements that several fixes deal in."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

import libcst as cst

from qlint.fixes import require
from qlint.fixes.draft import Draft, expect
from qlint.fixes.excerpt import walk

Statements = Sequence[cst.BaseStatement]
Jump = cst.Break | cst.Continue | cst.Return


def code(node: cst.CSTNode) -> str:
    return cst.Module([]).code_for_node(node)


def is_reference(node: cst.CSTNode) -> bool:
    """Whether it is a name with perhaps some attributes, which can be written twice to no effect."""
    while isinstance(node, cst.Attribute):
        node = node.value
    return isinstance(node, cst.Name)


def receiver(call: cst.Call) -> cst.BaseExpression:
    value = expect(call.func, cst.Attribute).value
    require(is_reference(value))
    return value


def last_name(node: cst.CSTNode | None) -> str:
    """`Empty` for both `Empty` and `queue.Empty`."""
    name = node.attr if isinstance(node, cst.Attribute) else node
    return name.value if isinstance(name, cst.Name) else ""


def names_in(*nodes: cst.CSTNode) -> list[cst.Name]:
    """The variables that are mentioned, without the names of attributes and keyword arguments."""
    below = walk(*nodes)
    labels = {node.attr for node in below if isinstance(node, cst.Attribute)}
    labels |= {node.keyword for node in below if isinstance(node, cst.Arg) and node.keyword}
    return [node for node in below if isinstance(node, cst.Name) and node not in labels]


def rebinds(statements: Sequence[cst.CSTNode], reference: cst.CSTNode) -> bool:
    """Whether the statements assign to `a.b`, or to `a`, for the reference `a.b`."""
    parts = {code(part) for part in walk(reference) if is_reference(part)}
    binders = cst.AssignTarget | cst.AnnAssign | cst.AugAssign | cst.For | cst.NamedExpr | cst.Del
    targets = [node.target for node in walk(*statements) if isinstance(node, binders)]
    targets += [node.name for node in walk(*statements) if isinstance(node, cst.AsName)]
    for target in targets:
        if isinstance(target, cst.Tuple | cst.List):
            targets += [element.value for element in target.elements]
    return any(code(target) in parts for target in targets)


def binds(statements: Sequence[cst.CSTNode], reference: cst.CSTNode) -> bool:
    """As `rebinds`, or by an import or a definition."""
    named = (
        n.name for n in walk(*statements) if isinstance(n, cst.ImportAlias | cst.FunctionDef | cst.ClassDef)
    )
    return rebinds(statements, reference) or any(code(name) == code(reference) for name in named)


def names_read(statements: Statements) -> list[cst.Name]:
    """The variables that they need from the code before them."""
    own = {n.value for s in statements if isinstance(s, cst.For) for n in names_in(s.target)}
    return [name for name in names_in(*statements) if name.value not in own]


def is_inert(statement: cst.CSTNode) -> bool:
    """Whether it is a docstring, a declaration or the like, which cannot fail."""
    active = cst.Call | cst.Await | cst.Yield | cst.Subscript | cst.BinaryOperation | cst.CompFor
    is_plain = isinstance(only(statement), cst.Expr | cst.Assign | cst.AnnAssign | cst.Global | cst.Nonlocal)
    return is_plain and not any(isinstance(node, active) for node in walk(statement))


def caught(handler: cst.ExceptHandler) -> set[str]:
    """The last names of what it catches. That of a bare `except` is empty."""
    kinds = handler.type
    return (
        {last_name(e.value) for e in kinds.elements} if isinstance(kinds, cst.Tuple) else {last_name(kinds)}
    )


def awaits_by_yield(draft: Draft, node: cst.CSTNode) -> bool:
    function = draft.function(node)
    return bool(function and any(last_name(d.decorator) == "coroutine" for d in function.decorators))


def extent(draft: Draft, statements: Statements) -> range:
    return range(draft.span(statements[0]).start, draft.span(statements[-1]).stop)


def only(statement: cst.CSTNode) -> cst.BaseSmallStatement | None:
    """What a line holds, if it holds one thing."""
    is_single = isinstance(statement, cst.SimpleStatementLine) and len(statement.body) == 1
    return expect(statement, cst.SimpleStatementLine).body[0] if is_single else None


def is_plain_jump(statement: cst.CSTNode) -> bool:
    """Whether it leaves without doing any work."""
    jump = only(statement)
    if isinstance(jump, cst.Return):
        return not any(isinstance(node, cst.Call | cst.Await | cst.Yield) for node in walk(jump))
    return isinstance(jump, cst.Break | cst.Continue)


def leaves(suite: cst.BaseSuite) -> bool:
    """Whether a block never goes on to what follows it."""
    return isinstance(only(statements_of(suite)[-1]), Jump | cst.Raise)


def jumps(statements: Sequence[cst.CSTNode]) -> Iterator[Jump]:
    """The jumps that lead out of these statements."""
    below = walk(*statements)
    loops = [node.body for node in below if isinstance(node, cst.For | cst.While)]
    in_loops = set(walk(*loops))
    in_functions = set(walk(*(node for node in below if isinstance(node, cst.FunctionDef))))
    for node in below:
        if isinstance(node, Jump) and node not in (in_functions if type(node) is cst.Return else in_loops):
            yield node


def hands_back(statements: Sequence[cst.CSTNode]) -> bool:
    """Whether they may give the item to a caller, who could be the one to acknowledge it."""
    values = [jump.value for jump in jumps(statements) if isinstance(jump, cst.Return) and jump.value]
    is_constant = all(name.value in ("None", "True", "False") for name in names_in(*values))
    return not is_constant or any(isinstance(node, cst.Yield) for node in walk(*statements))


def statements_of(suite: cst.BaseSuite) -> list[cst.BaseStatement]:
    """The statements of a block, with a line for each of those that follow the colon."""
    if isinstance(suite, cst.IndentedBlock):
        return list(suite.body)
    inline = expect(suite, cst.SimpleStatementSuite)
    lines = [line(small.with_changes(semicolon=cst.MaybeSentinel.DEFAULT)) for small in inline.body]
    return [*lines[:-1], lines[-1].with_changes(trailing_whitespace=inline.trailing_whitespace)]


def line(small: cst.BaseSmallStatement) -> cst.SimpleStatementLine:
    return cst.SimpleStatementLine([small])


def keyword(name: str, value: cst.BaseExpression) -> cst.Arg:
    tight = cst.SimpleWhitespace("")
    return cst.Arg(value, cst.Name(name), cst.AssignEqual(tight, tight))


def quoted(draft: Draft, words: str) -> str:
    """In the quotes that the module mostly uses."""
    memo = draft.module.memo
    if "quote" not in memo:
        opening = re.findall(r"""[(\[=,] ?(["'])(?!\1\1)""", draft.module.text)
        memo["quote"] = max("\"'", key=opening.count)
    return f"{memo['quote']}{words}{memo['quote']}"


def refilled(suite: cst.BaseSuite, body: Statements, indent: str | None) -> cst.IndentedBlock:
    """The block, with its own comments, around other statements."""
    if isinstance(suite, cst.IndentedBlock):
        return suite.with_changes(body=body)
    return cst.IndentedBlock(body, indent=indent)


def lines_above(statement: cst.CSTNode) -> Sequence[cst.EmptyLine]:
    lines: Sequence[cst.EmptyLine] = getattr(statement, "leading_lines", ())
    return lines


def opened(body: Statements, indent: str | None) -> tuple[Sequence[cst.EmptyLine], cst.IndentedBlock]:
    """The blank lines to keep above a new block, and the block. Comments stay with their statement."""
    above = lines_above(body[0])
    blanks = next((index for index, empty in enumerate(above) if empty.comment), len(above))
    first = body[0].with_changes(leading_lines=above[blanks:])
    return above[:blanks], cst.IndentedBlock([first, *body[1:]], indent=indent)


def try_finally(
    work: Statements, cleanup: cst.BaseStatement, indent: str | None, *more: cst.BaseStatement
) -> cst.BaseStatement:
    if not work:
        return cleanup
    final = cst.Finally(opened([cleanup, *more], indent)[1])
    if len(work) == 1 and isinstance(work[0], cst.Try) and not work[0].finalbody:
        return work[0].with_changes(finalbody=final)
    blanks, block = opened(work, indent)
    return cst.Try(block, finalbody=final, leading_lines=blanks)


def comments_in(*nodes: cst.CSTNode) -> list[cst.EmptyLine]:
    """The comments of code that is about to go, as lines of their own."""
    return [cst.EmptyLine(comment=node) for node in walk(*nodes) if isinstance(node, cst.Comment)]


def under(comments: Sequence[cst.EmptyLine], statement: cst.BaseStatement) -> cst.BaseStatement:
    return statement.with_changes(leading_lines=[*comments, *lines_above(statement)])

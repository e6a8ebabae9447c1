"""QL101: calls `get_nowait()`, and on `Empty` does what the check did for an empty queue."""

from __future__ import annotations

import re

import libcst as cst

from qlint.facts.checks import Race
from qlint.findings import Repair
from qlint.fixes import flow, imports, require, shapes
from qlint.fixes.draft import Draft, expect
from qlint.fixes.excerpt import walk
from qlint.fixes.taking import Taking, separate
from qlint.model.events import Op
from qlint.model.queues import Queue

_IS_EMPTY = re.compile(r"empty\(\)|qsize\(\)(?:==0|<1|<=0)")
_HAS_ITEMS = re.compile(r"qsize\(\)(?:>0|!=0|>=1)?|empty\(\)(?:==|is)False")
_HARMLESS_CALLS = {"sleep", "wait", "print", "debug", "info"}


def fix(probe: Op, evidence: tuple[Queue, Race]) -> Repair:
    queue, (_, get, _) = evidence
    # On a process queue, Empty also means that another reader holds the lock.
    require(queue.type.family in ("thread", "asyncio", "manager", "unknown") and not get.deadline)
    require(not queue.type.views and queue.type.empty in ("queue.Empty", "asyncio.QueueEmpty"))
    require(not flow.overrides(queue, "get", "get_nowait") and get.place.frame is probe.place.frame)
    draft = Draft(probe.module)
    check, call = draft.method_call(probe), draft.method_call(get)
    source = shapes.receiver(call)
    require(shapes.code(shapes.receiver(check)) == shapes.code(source))
    require(not any(isinstance(node, cst.Call | cst.Comment) for node in walk(*call.args)))

    taking = separate(draft, get, cst.Call(cst.Attribute(source.deep_clone(), cst.Name("get_nowait"))))
    is_asyncio = queue.type.family == "asyncio"
    empty = imports.spell(draft, *(("asyncio", "QueueEmpty") if is_asyncio else ("queue", "Empty")))
    rewrite = _Rewrite(draft, taking, empty)
    branch = draft.statement(check)
    if isinstance(branch, cst.While):
        between = rewrite.loop(branch, check)
    else:
        between = rewrite.choice(expect(branch, cst.If), check)
    require(not shapes.rebinds(between, source))
    # What lies between the check and the get has by then been done for an item that never came.
    is_safe = all(map(_is_harmless, between))
    return draft.repair("call `get_nowait()` and handle `Empty`", is_safe=is_safe)


def _means_empty(test: cst.BaseExpression, check: cst.Call) -> bool | None:
    """True for a test that says just that the queue is empty, and False for the opposite."""
    if isinstance(test, cst.UnaryOperation) and isinstance(test.operator, cst.Not):
        inner = _means_empty(test.expression, check)
        return None if inner is None else not inner
    text = "".join(shapes.code(test.with_changes(lpar=(), rpar=())).split())
    text = text.removeprefix(f"{shapes.code(shapes.receiver(check))}.")
    return True if _IS_EMPTY.fullmatch(text) else False if _HAS_ITEMS.fullmatch(text) else None


def _conditions(test: cst.BaseExpression) -> list[cst.BaseExpression]:
    """The parts of `a and b`, each of which must hold."""
    if isinstance(test, cst.BooleanOperation) and isinstance(test.operator, cst.And):
        return [*_conditions(test.left), *_conditions(test.right)]
    return [test]


def _is_harmless(statement: cst.BaseStatement) -> bool:
    calls = (node for node in walk(statement) if isinstance(node, cst.Call))
    is_expression = isinstance(shapes.only(statement), cst.Expr)
    return is_expression and all(shapes.last_name(call.func) in _HARMLESS_CALLS for call in calls)


class _Rewrite:
    """Each form returns the statements between the check and the get. With any, the check stays."""

    def __init__(self, draft: Draft, taking: Taking, empty: str) -> None:
        self._draft, self._taking, self._empty = draft, taking, empty

    def loop(self, loop: cst.While, check: cst.Call) -> shapes.Statements:
        draft, taking = self._draft, self._taking
        require(draft.parent(taking.original) is loop.body and not loop.orelse)
        require(any(_means_empty(part, check) is False for part in _conditions(loop.test)))
        before, after = draft.siblings(taking.original)
        body = [*before, self._attempt([shapes.line(cst.Break())]), *taking.use, *after]
        new = loop.with_changes(body=loop.body.with_changes(body=body))
        if not before and _means_empty(loop.test, check) is False and "#" not in shapes.code(loop.test):
            new = new.with_changes(test=cst.Name("True"), whitespace_after_while=cst.SimpleWhitespace(" "))
        draft.replace(loop, new)
        return before

    def choice(self, choice: cst.If, check: cst.Call) -> shapes.Statements:
        draft, taking = self._draft, self._taking
        is_empty = _means_empty(choice.test, check)
        block = draft.parent(taking.original)
        if is_empty and not choice.orelse:
            return self._guard(choice)
        if is_empty:
            require(block is expect(choice.orelse, cst.Else).body)
            on_empty = shapes.statements_of(choice.body)
        else:
            require(block is choice.body)
            require(any(_means_empty(part, check) is False for part in _conditions(choice.test)))
            on_empty = _otherwise(choice)

        before, after = draft.siblings(taking.original)
        on_item = [*taking.use, *after]
        if before or is_empty is None or isinstance(draft.parent(choice), cst.If):
            draft.replace_run([taking.original, *after], self._attempt(_copied(on_empty), on_item))
        else:
            self._replace_check([choice], [self._attempt(on_empty, on_item)])
        return before

    def _guard(self, guard: cst.If) -> shapes.Statements:
        """`if q.empty(): return`, with the get further down."""
        draft, taking = self._draft, self._taking
        later = draft.siblings(guard)[1]
        require(shapes.leaves(guard.body) and taking.original in later)
        between = later[: later.index(taking.original)]
        on_empty = shapes.statements_of(guard.body)
        if between:
            draft.replace(taking.original, self._attempt(_copied(on_empty)), *taking.use)
        else:
            self._replace_check([guard, taking.original], [self._attempt(on_empty), *taking.use])
        return between

    def _replace_check(self, old: shapes.Statements, new: shapes.Statements) -> None:
        """Comments on the lines that go are kept above the `try`."""
        above = shapes.lines_above(old[0])
        kept = [empty.comment for empty in shapes.comments_in(*new, *above)]
        lost = []
        for empty in shapes.comments_in(*old):
            twin = next((c for c in kept if c and empty.comment and c.value == empty.comment.value), None)
            if twin:
                kept.remove(twin)
            else:
                lost.append(empty)
        self._draft.replace_run(old, new[0].with_changes(leading_lines=[*above, *lost]), *new[1:])

    def _attempt(self, on_empty: shapes.Statements, on_item: shapes.Statements = ()) -> cst.Try:
        indent = self._draft.indent(self._taking.original)
        blanks, body = shapes.opened([self._taking.take], indent)
        handler = shapes.opened(on_empty or [shapes.line(cst.Pass())], indent)[1]
        return cst.Try(
            body,
            handlers=[cst.ExceptHandler(handler, cst.parse_expression(self._empty))],
            orelse=cst.Else(shapes.opened(on_item, indent)[1]) if on_item else None,
            leading_lines=blanks,
        )


def _otherwise(choice: cst.If) -> list[cst.BaseStatement]:
    if isinstance(choice.orelse, cst.If):
        return [choice.orelse]
    return shapes.statements_of(choice.orelse.body) if choice.orelse else []


def _copied(statements: shapes.Statements) -> list[cst.BaseStatement]:
    """Nobody would write a long block twice."""
    require(len(statements) <= 2 and all(map(shapes.only, statements)))
    return [shapes.line(expect(s, cst.SimpleStatementLine).body[0]) for s in statements]

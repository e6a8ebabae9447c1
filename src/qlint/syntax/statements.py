"""Lowers libcst's statements.

The span of a statement with a block covers only its header. That of a definition covers all of it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import Any

import libcst as cst

from qlint.syntax import nodes as n
from qlint.syntax.expressions import OPERATORS, ExpressionLowering, Scope

_SUBJECT = "<subject>"
_PLACEHOLDER = re.compile(r"#[# ]*\.\.\.")  # a comment that stands for real work


class Lowering(ExpressionLowering):
    def items(self, statements: Iterable[Any]) -> list[n.Item]:
        """Lower the statements of a module or class."""
        found: list[n.Item] = []
        outer = self.scope
        for statement in statements:
            self.scope = Scope()
            body = self.statements([statement])
            if isinstance(body[-1], n.Item):
                found.append(body[-1])
            else:
                found.append(self.finish(n.Chunk("", n.Code(body, set(self.scope.assigned))), body[0].start))
        self.scope = outer
        return found

    def statements(self, statements: Iterable[Any]) -> list[n.Stmt]:
        lowered: list[n.Stmt] = []
        for statement in statements:
            for line in getattr(statement, "leading_lines", ()):
                if line.comment and _PLACEHOLDER.match(comment := line.comment.value.rstrip()):
                    start = self.text.find(comment, self.position)
                    lowered.append(self.finish(n.Simple("...", []), start))
                    lowered[-1].end = start + len(comment)
            if type(statement) is cst.SimpleStatementLine:  # isinstance() is slow on libcst's abstract bases
                lowered += self.statements(statement.body)
            elif type(statement) is cst.Match:
                lowered += self.match(statement)
            else:
                lowered.append(_LOWER.get(type(statement).__name__, Lowering.ignored)(self, statement))
        return lowered

    def block(self, keyword: str, clause: Any) -> list[n.Stmt]:
        if clause is None:
            return []
        self.take(keyword)
        return self.statements(clause.body.body)

    def _header(self, node: n.Stmt, start: int, end: int) -> n.Stmt:
        node.start, node.end = start, end
        return node

    def ignored(self, node: Any) -> n.Stmt:
        start = self.skip(node.with_changes(semicolon=cst.MaybeSentinel.DEFAULT))
        return self.finish(n.Simple("pass", []), start)

    def expression(self, node: cst.Expr) -> n.Stmt:
        value = self.expr(node.value)
        is_placeholder = isinstance(value, n.Constant) and value.value is ...
        return self.finish(n.Simple("..." if is_placeholder else "", [value]), value.start)

    def simple(self, node: Any) -> n.Stmt:
        keyword = type(node).__name__.lower()
        start = self.take(keyword)
        operands = [getattr(node, field, None) for field in ("value", "exc", "test", "msg", "target")]
        lowered = [self.expr(operand) for operand in operands if operand is not None]
        if getattr(node, "cause", None):
            self.take("from")
            self.expr(node.cause.item)
        return self.finish(n.Simple(keyword, lowered), start)

    def declaration(self, node: cst.Global | cst.Nonlocal) -> n.Stmt:
        keyword = type(node).__name__.lower()
        start = self.take(keyword)
        self.scope.outer_names += [(self.identifier(item.name), keyword) for item in node.names]
        return self.finish(n.Simple("pass", []), start)

    def assign(self, node: cst.Assign) -> n.Stmt:
        targets = [self.target(target.target) for target in node.targets]
        value = self.expr(node.value)
        if isinstance(value, n.Arithmetic) and n.are_alike(targets[0], value.operands[0]):
            self._step(targets[0], value.operators[0])
        return self.finish(n.Assign(targets, value), targets[0].start)

    def _step(self, target: n.Expr, operator: str) -> None:
        if isinstance(target, n.Name) and operator in ("+", "-"):
            self.scope.stepped.append(target.id)

    def annotated(self, node: cst.AnnAssign) -> n.Stmt:
        target = self.target(node.target)
        annotation = self.annotation(node.annotation)
        return self.finish(n.Assign([target], self.optional(node.value), annotation), target.start)

    def augmented(self, node: cst.AugAssign) -> n.Stmt:
        target = self.target(node.target)
        operator = OPERATORS[type(node.operator).__name__.removesuffix("Assign")]
        self._step(target, operator)
        return self.finish(n.AugAssign(target, operator, self.expr(node.value)), target.start)

    def _dotted(self, node: Any) -> str:
        if isinstance(node, cst.Attribute):
            return f"{self._dotted(node.value)}.{self._dotted(node.attr)}"
        return self.identifier(node) if node else ""

    def _bind(self, node: cst.Name) -> str:
        self.scope.assigned.append(self.identifier(node))
        return self.scope.assigned[-1]

    def _new_name(self, node: cst.AsName | None) -> str | None:
        if node is None:
            return None
        self.take("as")
        return self._bind(cst.ensure_type(node.name, cst.Name))

    def _alias(self, node: cst.AsName | None) -> Any:
        if node is None:
            return None
        self.take("as")
        return self.target(node.name)

    def imported(self, node: Any) -> n.Stmt:
        is_from = hasattr(node, "relative")
        start = self.take("from" if is_from else "import")
        names = []
        if is_from:
            module = "." * len(node.relative) + self._dotted(node.module)
            self.take("import")
        if isinstance(node.names, cst.ImportStar):
            self.take("*")
            names.append(n.Imported("*", module, None))
        else:
            for entry in node.names:
                name = self.identifier(entry.name) if is_from else self._dotted(entry.name)
                alias = self._new_name(entry.asname)
                if is_from:
                    names.append(n.Imported(alias or name, module, name))
                else:
                    top = name.partition(".")[0]
                    names.append(n.Imported(alias, name, None) if alias else n.Imported(top, top, None))
        if is_from and node.rpar:
            self.take(")")
        self.scope.assigned += [name.bound for name in names]
        return self.finish(n.Import(names), start)

    def branching(self, node: Any) -> n.Stmt:
        start = self.take("if")
        branches = []
        while True:
            branches.append((self.expr(node.test), self.statements(node.body.body)))
            node = node.orelse
            if not isinstance(node, cst.If):
                return self._header(n.If(branches, self.block("else", node)), start, branches[0][0].end)
            self.take("elif")

    def repeated(self, node: cst.While) -> n.Stmt:
        start, mark = self.take("while"), len(self.scope.assigned)
        test, steps = self.expr(node.test), len(self.scope.stepped)
        body = self.statements(node.body.body)
        assigned, counters = set(self.scope.assigned[mark:]), set(self.scope.stepped[steps:])
        loop = n.While(test, body, self.block("else", node.orelse), assigned)
        loop.counters = counters
        return self._header(loop, start, test.end)

    def _keyword(self, keyword: str, node: Any) -> int:
        start = self.take("async" if node.asynchronous else keyword)
        if node.asynchronous:
            self.take(keyword)
        return start

    def iterated(self, node: cst.For) -> n.Stmt:
        start = self._keyword("for", node)
        target = self.target(node.target)
        self.take("in")
        clause = n.Clause(target, self.expr(node.iter), [], bool(node.asynchronous))
        mark = len(self.scope.assigned)
        body = self.statements(node.body.body)
        assigned = set(self.scope.assigned[mark:])
        loop = n.For(clause, body, self.block("else", node.orelse), assigned)
        return self._header(loop, start, clause.iterable.end)

    def guarded(self, node: cst.Try) -> n.Stmt:
        start = self.take("try")
        body = self.statements(node.body.body)
        handlers = []
        for handler in node.handlers:
            self.take("except")
            caught, alias = self.optional(handler.type), self._new_name(handler.name)
            handlers.append(n.Handler(caught, alias, self.statements(handler.body.body)))
        lowered = n.Try(
            body, handlers, self.block("else", node.orelse), self.block("finally", node.finalbody)
        )
        return self._header(lowered, start, start + len("try"))

    def managed(self, node: cst.With) -> n.Stmt:
        start = self._keyword("with", node)
        if isinstance(node.lpar, cst.LeftParen):
            self.take("(")
        items = [(self.expr(item.item), self._alias(item.asname)) for item in node.items]
        if isinstance(node.rpar, cst.RightParen):
            self.take(")")
        end = self.position
        return self._header(
            n.With(items, self.statements(node.body.body), bool(node.asynchronous)), start, end
        )

    def match(self, node: cst.Match) -> list[n.Stmt]:
        start = self.take("match")
        value = self.expr(node.subject)
        subject = self.finish(n.Name(_SUBJECT), value.start)
        self.scope.assigned.append(_SUBJECT)
        branches = []
        for case in node.cases:
            self.take("case")
            tests = [self._pattern(case.pattern, subject)]
            if case.guard:
                self.take("if")
                tests.append(self.expr(case.guard))
            branches.append((self._all(tests, "and", tests[0].start), self.statements(case.body.body)))
        lowered = [n.Assign([subject], value), n.If(branches, [])]
        return [self._header(statement, start, value.end) for statement in lowered]

    def _all(self, tests: list[n.Expr], operator: str, start: int) -> n.Expr:
        return self.finish(n.Logic(tests, [operator] * max(1, len(tests) - 1)), start)

    def _pattern(self, node: Any, subject: n.Expr) -> n.Expr:
        """The test that a pattern makes of `subject`, with its captures as assignment expressions."""
        start = self.position
        unknown = self.finish(n.Display("other", []), start)
        always = self.finish(n.Constant(True), start)
        if isinstance(node, cst.MatchValue | cst.MatchSingleton):
            operator = "==" if isinstance(node, cst.MatchValue) else "is"
            return self.finish(n.Comparison([subject, self.expr(node.value)], [operator]), start)
        if isinstance(node, cst.MatchOr):
            return self._all([self._pattern(part.pattern, subject) for part in node.patterns], "or", start)
        tests: list[n.Expr]
        if isinstance(node, cst.MatchAs):
            tests = [self._pattern(node.pattern, subject) if node.pattern else always]
            if node.name:
                name = self.target(node.name)
                capture = self.finish(n.Walrus(name, subject), start)
                tests.append(self._all([capture, always], "or", start))
        elif isinstance(node, cst.MatchClass):
            tests = [self._is_instance(subject, self.expr(node.cls), start)]
            tests += [self._pattern(part.value, unknown) for part in node.patterns]
            for part in node.kwds:
                field = self.finish(n.Attribute(subject, self.identifier(part.key)), start)
                tests.append(self._pattern(part.pattern, field))
        elif isinstance(node, cst.MatchSequence | cst.MatchMapping):
            shapes = ("dict",) if isinstance(node, cst.MatchMapping) else ("tuple", "list")
            names: list[n.Expr] = [self.finish(n.Name(shape), start) for shape in shapes]
            tests = [self._is_instance(subject, self.finish(n.Display("tuple", names), start), start)]
            for index, part in enumerate(getattr(node, "patterns", None) or getattr(node, "elements", ())):
                is_keyed = isinstance(part, cst.MatchMappingElement)
                key = self.expr(part.key) if is_keyed else self.finish(n.Constant(index), start)
                inner = part.pattern if is_keyed else getattr(part, "value", part)
                tests.append(self._pattern(inner, self.finish(n.Subscript(subject, key), start)))
            if getattr(node, "rest", None):
                self._bind(node.rest)  # type: ignore[union-attr,arg-type]
        else:
            if getattr(node, "name", None):
                self._bind(node.name)
            tests = []
        return self._all(tests or [unknown], "and", start)

    def _is_instance(self, subject: n.Expr, classes: n.Expr, start: int) -> n.Expr:
        check = self.finish(n.Name("isinstance"), start)
        return self.finish(n.Call(check, [subject, classes], []), start)

    def _decorators(self, node: cst.FunctionDef | cst.ClassDef) -> tuple[int | None, list[n.Expr]]:
        starts, lowered = [], []
        for decorator in node.decorators:
            starts.append(self.take("@"))
            lowered.append(self.expr(decorator.decorator))
        return min(starts, default=None), lowered

    def _defined_name(self, node: cst.FunctionDef | cst.ClassDef) -> str:
        name = self._bind(node.name)
        if node.type_parameters:
            self.skip(node.type_parameters)
        return name

    def function(self, node: cst.FunctionDef) -> n.Stmt:
        first, decorators = self._decorators(node)
        start = self._keyword("def", node)
        name = self._defined_name(node)
        self.take("(")
        parameters = self.parameters(node.params)
        self.take(")")
        self.annotation(node.returns)
        outer, scope = self.scope, Scope()
        self.scope = scope
        body = self.statements(node.body.body)
        self.scope = outer
        assigned = set(scope.assigned).difference(name for name, _ in scope.outer_names)
        code = n.Code(body, assigned, parameters, decorators, (), scope.outer_names, scope.is_generator)
        lowered = n.FunctionDef(name, code)
        lowered.is_async = bool(node.asynchronous)
        lowered.decorator_names = [_last_name(decorator) for decorator in decorators]
        return self.finish(lowered, start if first is None else first)

    def class_(self, node: cst.ClassDef) -> n.Stmt:
        first, decorators = self._decorators(node)
        start = self.take("class")
        title = self.expr(node.name)
        self.position = title.start
        name = self._defined_name(node)
        has_brackets = isinstance(node.lpar, cst.LeftParen)
        if has_brackets:
            self.take("(")
        bases, _ = self.arguments([*node.bases, *node.keywords])
        if has_brackets:
            self.take(")")
        lowered = n.ClassDef(name, n.Code([], set(), decorators=decorators, bases=bases, title=title))
        lowered.members = self.items(node.body.body)
        return self.finish(lowered, start if first is None else first)


def _last_name(node: n.Expr) -> str:
    if isinstance(node, n.Call):
        return _last_name(node.callee)
    return node.name if isinstance(node, n.Attribute) else node.id if isinstance(node, n.Name) else ""


_L = Lowering
_LOWER: dict[str, Callable[[Lowering, Any], n.Stmt]] = {
    **dict.fromkeys(("Return", "Raise", "Assert", "Del", "Break", "Continue", "Pass"), _L.simple),
    **dict.fromkeys(("Import", "ImportFrom", "LazyImport", "LazyImportFrom"), _L.imported),
    "Expr": _L.expression, "Global": _L.declaration, "Nonlocal": _L.declaration, "Assign": _L.assign,
    "AnnAssign": _L.annotated, "AugAssign": _L.augmented, "If": _L.branching, "While": _L.repeated,
    "For": _L.iterated, "Try": _L.guarded, "TryStar": _L.guarded, "With": _L.managed,
    "FunctionDef": _L.function, "ClassDef": _L.class_,
}  # fmt: skip

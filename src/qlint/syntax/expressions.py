"""Lowers libcst's expressions."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Sequence
from typing import Any

import libcst as cst

from qlint.syntax import nodes as n
from qlint.syntax.annotations import types_in
from qlint.syntax.cursor import Cursor

OPERATORS = {
    "Add": "+", "Subtract": "-", "Multiply": "*", "Divide": "/", "FloorDivide": "//", "Modulo": "%",
    "Power": "**", "LeftShift": "<<", "RightShift": ">>", "BitOr": "|", "BitAnd": "&", "BitXor": "^",
    "MatrixMultiply": "@", "And": "and", "Or": "or", "Not": "not", "Minus": "-", "Plus": "+",
    "BitInvert": "~", "LessThan": "<", "GreaterThan": ">", "LessThanEqual": "<=", "GreaterThanEqual": ">=",
    "Equal": "==", "NotEqual": "!=", "In": "in", "NotIn": "not in", "Is": "is", "IsNot": "is not",
}  # fmt: skip
_KEYWORD_CONSTANTS = {"None": None, "True": True, "False": False}
_BRACKETS = {"list": "[]", "set": "{}", "dict": "{}"}


class Scope:
    """What is learned about a function while its body is lowered."""

    def __init__(self) -> None:
        self.assigned: list[str] = []
        self.outer_names: list[tuple[str, str]] = []
        self.stepped: list[str] = []
        self.is_generator = False


class ExpressionLowering(Cursor):
    def __init__(self, text: str, source: str, offset: int) -> None:
        super().__init__(text, source, offset)
        self.scope = Scope()

    def expr(self, node: Any) -> n.Expr:
        lower = _LOWER.get(type(node).__name__, ExpressionLowering.opaque)
        if not node.lpar:
            return lower(self, node)
        start = min(self.take("(") for _ in node.lpar)
        lowered = lower(self, node)
        for _ in node.rpar:
            self.take(")")
        return self.finish(lowered, start)

    def optional(self, node: cst.BaseExpression | None) -> n.Expr | None:
        return None if node is None else self.expr(node)

    def target(self, node: cst.BaseExpression) -> n.Expr:
        lowered = self.expr(node)
        pending = [lowered]
        for part in pending:
            if isinstance(part, n.Name):
                self.scope.assigned.append(part.id)
            elif isinstance(part, n.Display):
                pending += part.parts
            elif isinstance(part, n.Prefixed):
                pending.append(part.operand)
        return lowered

    def identifier(self, node: cst.Name) -> str:
        self.take(node.value)
        return normalised(node.value)

    def skip(self, node: cst.CSTNode) -> int:
        return self.take(cst.Module([]).code_for_node(node).strip())

    def opaque(self, node: cst.BaseExpression) -> n.Expr:
        return self.finish(n.Display("other", []), self.skip(node.with_changes(lpar=(), rpar=())))

    def name(self, node: cst.Name) -> n.Expr:
        name = node.value
        lowered = (
            n.Constant(_KEYWORD_CONSTANTS[name]) if name in _KEYWORD_CONSTANTS else n.Name(normalised(name))
        )
        return self.finish(lowered, self.take(name))

    def ellipsis(self, node: cst.Ellipsis) -> n.Expr:
        return self.finish(n.Constant(...), self.take("..."))

    def number(self, node: cst.Integer | cst.Float) -> n.Expr:
        start = self.take(node.value)
        is_whole = isinstance(node, cst.Integer) and len(node.value) < 100
        value = int(node.value, 0) if is_whole else float(node.value) if len(node.value) < 100 else 1e99
        return self.finish(n.Constant(value), start)

    def string(self, node: cst.SimpleString) -> n.Expr:
        # Escapes stay as written: texts are only ever compared with each other.
        raw = node.raw_value
        return self.finish(n.Constant(raw.encode() if "b" in node.prefix else raw), self.take(node.value))

    def concatenated(self, node: Any) -> n.Expr:
        parts = []
        while isinstance(node, cst.ConcatenatedString):
            parts.append(self.expr(node.left))
            node = node.right
        return self.finish(n.Display("text", [*parts, self.expr(node)]), parts[0].start)

    def formatted(self, node: cst.FormattedString) -> n.Expr:
        start = self.take(node.start)
        parts = self._interpolations(node.parts)
        self.take(node.end)
        return self.finish(n.Display("text", parts), start)

    def _interpolations(self, parts: Sequence[Any]) -> list[n.Expr]:
        found = []
        for part in parts:
            if not hasattr(part, "expression"):
                self.position += len(part.value)
                continue
            self.take("{")
            found.append(value := self.expr(part.expression))
            if part.conversion == "r":
                found[-1] = self.finish(
                    n.Call(self.finish(n.Name("repr"), value.start), [value], []), value.start
                )
            if part.format_spec:
                self.take(":")
                found += self._interpolations(part.format_spec)
            self.take("}")
        return found

    def attribute(self, node: cst.Attribute) -> n.Expr:
        owner = self.expr(node.value)
        return self.finish(n.Attribute(owner, self.identifier(node.attr)), owner.start)

    def subscript(self, node: cst.Subscript) -> n.Expr:
        owner = self.expr(node.value)
        start = self.take("[")
        indexes = []
        for element in node.slice:
            part: Any = element.slice
            if isinstance(part, cst.Index):
                indexes.append(self.expr(part.value))
            else:
                bounds = [
                    self.optional(bound) or self.finish(n.Constant(None), start)
                    for bound in (part.lower, part.upper, part.step)
                ]
                indexes.append(self.finish(n.Display("slice", bounds), start))
        self.take("]")
        index = indexes[0] if len(indexes) == 1 else self.finish(n.Display("tuple", indexes), start)
        return self.finish(n.Subscript(owner, index), owner.start)

    def call(self, node: cst.Call) -> n.Expr:
        callee = self.expr(node.func)
        self.take("(")
        args, keywords = self.arguments(node.args)
        self.take(")")
        return self.finish(n.Call(callee, args, keywords), callee.start)

    def arguments(self, nodes: Sequence[cst.Arg]) -> tuple[list[n.Expr], list[tuple[str | None, n.Expr]]]:
        args: list[n.Expr] = []
        keywords: list[tuple[str | None, n.Expr]] = []
        for arg in nodes:
            if arg.keyword or arg.star == "**":
                keywords.append((self.identifier(arg.keyword) if arg.keyword else None, self.expr(arg.value)))
            else:
                args.append(self._prefixed("*", arg.value) if arg.star else self.expr(arg.value))
        return args, keywords

    def _prefixed(self, prefix: str, operand: cst.BaseExpression) -> n.Expr:
        start = self.take(prefix)
        return self.finish(n.Prefixed(prefix, self.expr(operand)), start)

    def starred(self, node: cst.StarredElement) -> n.Expr:
        return self._prefixed("*", node.value)

    def awaited(self, node: cst.Await) -> n.Expr:
        return self._prefixed("await", node.expression)

    def yielded(self, node: cst.Yield) -> n.Expr:
        self.scope.is_generator = True
        start = self.take("yield")
        if isinstance(node.value, cst.From):
            self.take("from")
            return self.finish(n.Prefixed("yield from", self.expr(node.value.item)), start)
        value = self.optional(node.value) or self.finish(n.Constant(None), start)
        return self.finish(n.Prefixed("yield", value), start)

    def unary(self, node: cst.UnaryOperation) -> n.Expr:
        operator = OPERATORS[type(node.operator).__name__]
        if operator == "not":
            return self._prefixed("not", node.expression)
        start = self.take(operator)
        operand = self.expr(node.expression)
        if operator == "-" and isinstance(operand, n.Constant) and isinstance(operand.value, int | float):
            return self.finish(n.Constant(-operand.value), start)
        return self.finish(n.Display("other", [operand]), start)

    def chain(self, node: Any) -> n.Expr:
        is_logic = isinstance(node, cst.BooleanOperation)
        links = [node]
        while type(left := links[-1].left) is type(node) and not left.lpar:
            if is_logic and type(left.operator) is not type(node.operator):
                break
            links.append(left)
        pairs = [(link.operator, link.right) for link in reversed(links)]
        return self._joined(n.Logic if is_logic else n.Arithmetic, left, pairs)

    def comparison(self, node: cst.Comparison) -> n.Expr:
        return self._joined(n.Comparison, node.left, [(c.operator, c.comparator) for c in node.comparisons])

    def _joined(self, kind: type[n.Chain], first: Any, rest: list[tuple[Any, Any]]) -> n.Expr:
        operands, operators = [self.expr(first)], []
        for operator, operand in rest:
            operators.append(OPERATORS[type(operator).__name__])
            for word in operators[-1].split():
                self.take(word)
            operands.append(self.expr(operand))
        return self.finish(kind(operands, operators), operands[0].start)

    def conditional(self, node: cst.IfExp) -> n.Expr:
        then = self.expr(node.body)
        self.take("if")
        test = self.expr(node.test)
        self.take("else")
        return self.finish(n.Conditional(test, then, self.expr(node.orelse)), then.start)

    def walrus(self, node: cst.NamedExpr) -> n.Expr:
        target = self.target(node.target)
        return self.finish(n.Walrus(target, self.expr(node.value)), target.start)

    def display(self, node: cst.List | cst.Set | cst.Tuple) -> n.Expr:
        kind = type(node).__name__.lower()
        start = self.take(_BRACKETS[kind][0]) if kind != "tuple" else self.position
        parts = [self.expr(e if isinstance(e, cst.StarredElement) else e.value) for e in node.elements]
        if kind != "tuple":
            self.take(_BRACKETS[kind][1])
        elif parts:
            start = parts[0].start
        return self.finish(n.Display(kind, parts), start)

    def mapping(self, node: cst.Dict) -> n.Expr:
        start = self.take("{")
        pairs = [(self.optional(getattr(e, "key", None)), self.expr(e.value)) for e in node.elements]
        self.take("}")
        return self.finish(n.Mapping(pairs), start)

    def comprehension(self, node: Any) -> n.Expr:
        kind = type(node).__name__.removesuffix("Comp").removesuffix("Exp").lower()
        start = self.take(_BRACKETS[kind][0]) if kind in _BRACKETS else None
        key = self.expr(node.key) if kind == "dict" else None
        element = self.expr(node.value if kind == "dict" else node.elt)
        clauses = []
        clause = node.for_in
        while clause:
            if clause.asynchronous:
                self.take("async")
            self.take("for")
            target = self.expr(clause.target)
            self.take("in")
            clauses.append(n.Clause(target, self.expr(clause.iter), [], bool(clause.asynchronous)))
            for condition in clause.ifs:
                self.take("if")
                clauses[-1].tests.append(self.expr(condition.test))
            clause = clause.inner_for_in
        if kind in _BRACKETS:
            self.take(_BRACKETS[kind][1])
        return self.finish(
            n.Comprehension(kind, key, element, clauses), element.start if start is None else start
        )

    def parameters(self, node: cst.Parameters) -> list[n.Parameter]:
        groups: list[tuple[str, Sequence[Any]]] = [
            ("", [*node.posonly_params, *node.params]),
            ("*", [node.star_arg]),
            ("keyword", node.kwonly_params),
            ("**", [node.star_kwarg]),
        ]
        found = []
        for kind, group in groups:
            for parameter in group:
                if isinstance(parameter, cst.Param):
                    name = self.identifier(parameter.name)
                    annotation = self.annotation(parameter.annotation)
                    found.append(n.Parameter(name, kind, self.optional(parameter.default), annotation))
        return found

    def annotation(self, node: cst.Annotation | None) -> n.Types:
        if node is None:
            return ()
        written = self.expr(node.annotation)
        return types_in(self.text[written.start : written.end])

    def anonymous(self, node: cst.Lambda) -> n.Expr:
        start = self.take("lambda")
        parameters = self.parameters(node.params)
        outer, self.scope = self.scope, Scope()
        value = self.expr(node.body)
        body: list[n.Stmt] = [self.finish(n.Simple("return", [value]), value.start)]
        function = n.FunctionDef("<lambda>", n.Code(body, set(self.scope.assigned), parameters))
        function.decorator_names, function.is_async = [], False
        self.scope = outer
        return self.finish(n.Lambda(self.finish(function, start)), start)


def normalised(name: str) -> str:
    return name if name.isascii() else unicodedata.normalize("NFKC", name)


_E = ExpressionLowering
_LOWER: dict[str, Callable[[ExpressionLowering, Any], n.Expr]] = {
    "Name": _E.name, "Ellipsis": _E.ellipsis, "Integer": _E.number, "Float": _E.number,
    "SimpleString": _E.string, "ConcatenatedString": _E.concatenated, "FormattedString": _E.formatted,
    "TemplatedString": _E.formatted, "Attribute": _E.attribute, "Subscript": _E.subscript, "Call": _E.call,
    "StarredElement": _E.starred, "Await": _E.awaited, "Yield": _E.yielded, "UnaryOperation": _E.unary,
    "BinaryOperation": _E.chain, "BooleanOperation": _E.chain, "Comparison": _E.comparison,
    "IfExp": _E.conditional, "NamedExpr": _E.walrus, "List": _E.display, "Set": _E.display,
    "Tuple": _E.display, "Dict": _E.mapping, "ListComp": _E.comprehension, "SetComp": _E.comprehension,
    "DictComp": _E.comprehension, "GeneratorExp": _E.comprehension, "Lambda": _E.anonymous,
}  # fmt: skip

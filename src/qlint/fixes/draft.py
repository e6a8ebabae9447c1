"""The changes that one fix makes to one module, and the way from the model's events to libcst's nodes."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import TypeVar

import libcst as cst

from qlint.findings import Edit, Repair
from qlint.fixes import NoFixError, require
from qlint.fixes.excerpt import Excerpt, excerpt_at
from qlint.model.events import Event, Op
from qlint.syntax.module import Module

N = TypeVar("N", bound=cst.CSTNode)


def expect(node: object, kind: type[N]) -> N:
    if not isinstance(node, kind):
        raise NoFixError
    return node


class Draft:
    def __init__(self, module: Module) -> None:
        self.module = module
        self._excerpts: list[Excerpt] = []
        self._replacements: dict[cst.CSTNode, Sequence[cst.CSTNode]] = {}
        self._insertions: list[Edit] = []
        self._calls: list[cst.Call] = []  # those that the fix rests on

    # Finding nodes.

    def nodes_around(self, offset: int) -> list[cst.CSTNode]:
        """Every node of the function, or the outermost statement, that holds an offset."""
        return self._excerpt_at(offset).nodes

    def statement_at(self, offset: int) -> cst.BaseStatement:
        """The line of simple statements that holds an offset."""
        lines = self._excerpt_at(offset).simple_lines
        line = (
            lines[bisect_right(lines, offset, key=lambda line: self.span(line).start) - 1] if lines else None
        )
        require(line and offset in self.span(line))
        return expect(line, cst.SimpleStatementLine)

    def call(self, event: Event) -> cst.Call:
        """A call that a library makes is placed at some other call, such as `listener.stop()`."""
        require(event.module is self.module and not (isinstance(event, Op) and event.is_implied))
        call = expect(self._excerpt_at(event.node.start).calls.get(event.node.end), cst.Call)
        self._calls.append(call)
        return call

    def method_call(self, op: Op) -> cst.Call:
        """The call, where it is written as `receiver.method(...)` and not made through a bound method."""
        call = self.call(op)
        require(expect(call.func, cst.Attribute).attr.value == op.spelling)
        return call

    def written_call(self, op: Op) -> cst.Call:
        """The same, under any name that the library has for the method, such as `send`."""
        call = self.call(op)
        require(expect(call.func, cst.Attribute).attr.value in (op.spelling, op.written))
        return call

    def span(self, node: cst.CSTNode) -> range:
        return self._excerpt_of(node).span(node)

    def parent(self, node: cst.CSTNode) -> cst.CSTNode:
        parents = self._excerpt_of(node).parents
        require(node in parents)
        return parents[node]

    def ancestors(self, node: cst.CSTNode) -> Iterator[cst.CSTNode]:
        parents = self._excerpt_of(node).parents
        while node in parents:
            node = parents[node]
            yield node

    def function(self, node: cst.CSTNode) -> cst.FunctionDef | None:
        return next((above for above in self.ancestors(node) if isinstance(above, cst.FunctionDef)), None)

    def statement(self, node: cst.CSTNode) -> cst.BaseStatement:
        return next(above for above in self.ancestors(node) if isinstance(above, cst.BaseStatement))

    def own_line(self, call: cst.Call) -> cst.SimpleStatementLine:
        """The statement that consists of this call, awaited or not, and nothing else."""
        above = self.parent(call)
        expression = expect(self.parent(above) if isinstance(above, cst.Await) else above, cst.Expr)
        line = expect(self.parent(expression), cst.SimpleStatementLine)
        require(len(line.body) == 1)
        return line

    def siblings(self, statement: cst.CSTNode) -> tuple[list[cst.BaseStatement], list[cst.BaseStatement]]:
        """The statements before and after it in its block."""
        body = list(expect(self.parent(statement), cst.IndentedBlock).body)
        index = next(index for index, other in enumerate(body) if other is statement)
        return body[:index], body[index + 1 :]

    def indent(self, statement: cst.CSTNode) -> str | None:
        """One level of indentation, as the block around a statement has it."""
        block = self.parent(statement)
        return block.indent if isinstance(block, cst.IndentedBlock) else None

    def fresh_name(self, wanted: str, near: cst.CSTNode | None = None) -> str:
        """A name that the function around `near`, or else the module, has no use for."""
        excerpt = self._excerpt_of(near) if near and self.function(near) else None
        part = slice(excerpt.start, excerpt.end) if excerpt else slice(None)
        memo, key = self.module.memo, ("names", excerpt)
        if key not in memo:
            # The mask hides some of what f-strings read.
            texts = [self.module.code[part], *re.findall(r"\{[^{}\n]*", self.module.text[part])]
            memo[key] = set(re.findall(r"(?<![\w.])\w+", " ".join(texts)))
        taken = memo[key]
        names = (wanted if number == 1 else f"{wanted}_{number}" for number in count(1))
        return next(name for name in names if name not in taken)

    def unused_name(self, near: cst.CSTNode) -> str:
        """`_`, unless the module reads it, as it does to translate messages."""
        facts = self.module.memo
        if "reads _" not in facts:
            code = re.sub(r"\bfor [\w, ()]+ in\b|(?m:^[\w, \t()*]+=(?!=))|\bcase _", "", self.module.code)
            facts["reads _"] = bool(re.search(r"(?<![\w.])_\b", code))
        return self.fresh_name("_unused", near) if facts["reads _"] else "_"

    # Changing them.

    def replace(self, old: cst.CSTNode, *new: cst.CSTNode) -> None:
        self._replacements[old] = new

    def replace_run(self, old: Sequence[cst.CSTNode], *new: cst.CSTNode) -> None:
        for statement in old:
            self.replace(statement)
        self.replace(old[0], *new)

    def insert_lines(self, before: int, *lines: str) -> None:
        """Lines count from 0."""
        self._insertions.append(Edit(before, before, lines))

    def repair(self, title: str, *, is_safe: object) -> Repair:
        changed = self._replacements
        require(not any(above in changed for node in changed for above in self.ancestors(node)))
        edits = list(self._insertions)
        for excerpt in self._excerpts:
            if any(node in excerpt.parents for node in changed):
                edits += excerpt.edits(changed)
        edits.sort(key=lambda edit: (edit.start, edit.end))
        require(edits and all(first.end <= second.start for first, second in pairwise(edits)))
        # Fixes share an import, so none claims it.
        nodes = [node for node in (*changed, *self._calls) if not isinstance(node, cst.ImportFrom)]
        line = self.module.line
        claims = {(line(span.start) - 1, line(span.stop - 1)) for span in map(self.span, nodes)}
        return Repair(title, bool(is_safe), tuple(edits), tuple(sorted(claims)))

    def _excerpt_at(self, offset: int) -> Excerpt:
        excerpt = excerpt_at(self.module, offset)
        if excerpt not in self._excerpts:
            self._excerpts.append(excerpt)
        return excerpt

    def _excerpt_of(self, node: cst.CSTNode) -> Excerpt:
        return next(e for e in self._excerpts if node in e.parents or node is e.tree)

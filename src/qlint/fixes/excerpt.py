"""One function or statement of a module, parsed by libcst, with the place and parent of each node."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate

import libcst as cst
from libcst.metadata import MetadataWrapper, PositionProvider

from qlint.findings import AnalysisError, Edit
from qlint.fixes import NoFixError, require
from qlint.syntax.limits import check_nesting
from qlint.syntax.module import Module
from qlint.syntax.nodes import ClassDef, Item

Replacements = Mapping[cst.CSTNode, Sequence[cst.CSTNode]]


def excerpt_at(module: Module, offset: int) -> Excerpt:
    """Parsing the whole file would cost more than the analysis did."""
    item = item_at(module.items, offset)
    while isinstance(item, ClassDef):
        item = item_at(item.members, offset)
    # An outlined item runs on to the next one, and the blank lines in between would sway the diff.
    last = item.start + len(module.code[item.start : item.end].rstrip())
    start, end = module.text.rfind("\n", 0, item.start) + 1, module.text.index("\n", last) + 1
    if (Excerpt, start) not in module.memo:
        module.memo[Excerpt, start] = Excerpt(module, start, end)
    excerpt: Excerpt = module.memo[Excerpt, start]
    return excerpt


def item_at(items: Sequence[Item], offset: int) -> Item:
    index = bisect_right(items, offset, key=lambda item: item.start) - 1
    require(index >= 0 and offset < items[index].end)
    return items[index]


class Excerpt:
    def __init__(self, module: Module, start: int, end: int) -> None:
        self.start, self.end = start, end
        prefix = "if 1:\n" if module.text[start] in " \t" else ""
        source = prefix + module.text[start:end]
        try:
            check_nesting(module.code[start:end], 1)
            self.tree = cst.parse_module(source)
        except (AnalysisError, cst.ParserSyntaxError, cst.CSTValidationError):
            raise NoFixError from None
        self._lines = source.split("\n")
        self._first_line = module.line(start) - 1 - bool(prefix)
        self._line_starts = list(accumulate((len(s) + 1 for s in self._lines), initial=start - len(prefix)))
        self._printed = self.tree.code.split("\n")
        require(len(self._printed) == len(self._lines))
        self._places = MetadataWrapper(self.tree, unsafe_skip_copy=True).resolve(PositionProvider)
        self.parents: dict[cst.CSTNode, cst.CSTNode] = {}
        self.nodes: list[cst.CSTNode] = [self.tree]
        for node in self.nodes:
            for child in _children(node):
                self.parents[child] = node
                self.nodes.append(child)

    @cached_property
    def calls(self) -> dict[int, cst.Call]:
        """By the offset at which each ends."""
        return {self.span(node).stop: node for node in reversed(self.nodes) if isinstance(node, cst.Call)}

    @cached_property
    def simple_lines(self) -> list[cst.SimpleStatementLine]:
        lines = (node for node in self.nodes if isinstance(node, cst.SimpleStatementLine))
        return sorted(lines, key=lambda line: self.span(line).start)

    def span(self, node: cst.CSTNode) -> range:
        """The node's offsets in the module, without its own brackets and the comments above it."""
        start, end = self._places[node].start, self._places[node].end
        starts = self._line_starts
        return range(starts[start.line - 1] + start.column, starts[end.line - 1] + end.column)

    def edits(self, replacements: Replacements) -> Iterator[Edit]:
        """Only lines that the rewrite changes: libcst does not print every line as it was written."""
        first, before, after = self._reprinted_part(replacements) or (
            0,
            self._printed,
            self.tree.visit(_Replacer(replacements)).code.split("\n"),
        )
        first += self._first_line
        for tag, old, old_end, new, new_end in SequenceMatcher(None, before, after).get_opcodes():
            if tag != "equal":
                yield Edit(first + old, first + old_end, tuple(after[new:new_end]))

    def _reprinted_part(self, replacements: Replacements) -> tuple[int, list[str], list[str]] | None:
        """The run of statements that holds every change. A long function may have many fixes."""
        ways = [self._way_to(node) for node in replacements if node in self.parents]
        shared = [
            level[0] for level in zip(*(way[:-1] for way in ways), strict=False) if len(set(level)) == 1
        ]
        depth = max((i for i, node in enumerate(shared) if isinstance(node, cst.IndentedBlock)), default=0)
        if not depth:
            return None
        body = cst.ensure_type(shared[depth], cst.IndentedBlock).body
        places = [body.index(way[depth + 1]) for way in ways]
        run = body[min(places) : max(places) + 1]
        blocks = [node for node in shared[: depth + 1] if isinstance(node, cst.IndentedBlock)]
        indent = "".join(self.tree.default_indent if b.indent is None else b.indent for b in blocks)
        # The `pass` keeps the block from being empty.
        block = cst.IndentedBlock([*run, cst.SimpleStatementLine([cst.Pass()])], indent=indent)
        before, after = (
            self.tree.code_for_node(cst.ensure_type(version, cst.IndentedBlock)).split("\n")[1:-2]
            for version in (block, block.visit(_Replacer(replacements)))
        )
        first = self._places[run[0]].start.line - 1 - len(getattr(run[0], "leading_lines", ()))
        return (
            (first, before, after) if after and self._printed[first : first + len(before)] == before else None
        )

    def _way_to(self, node: cst.CSTNode) -> list[cst.CSTNode]:
        way = [node]
        while way[-1] in self.parents:
            way.append(self.parents[way[-1]])
        return way[::-1]


def walk(*roots: cst.CSTNode) -> list[cst.CSTNode]:
    """The roots and every node below them."""
    found = list(roots)
    for node in found:
        found += _children(node)
    return found


def _children(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    # Reading the fields is many times faster than libcst's `children`, which rebuilds the node.
    for field in node.__dataclass_fields__:
        value = None if field.startswith("whitespace") else getattr(node, field, None)
        if isinstance(value, cst.CSTNode):
            yield value
        elif isinstance(value, list | tuple):
            yield from (child for child in value if isinstance(child, cst.CSTNode))


class _Replacer(cst.CSTTransformer):
    def __init__(self, replacements: Replacements) -> None:
        self._replacements = replacements

    def on_visit(self, node: cst.CSTNode) -> bool:
        return node not in self._replacements

    def on_leave(  # type: ignore[override]
        self, original_node: cst.CSTNode, updated_node: cst.CSTNode
    ) -> cst.CSTNode | cst.FlattenSentinel[cst.CSTNode]:
        new = self._replacements.get(original_node, [updated_node])
        return new[0] if len(new) == 1 else cst.FlattenSentinel(new)


def rewritten_all(statements: Sequence[cst.BaseStatement], changes: Replacements) -> list[cst.BaseStatement]:
    """Copies of the statements, with some of them, or of their parts, replaced or removed."""
    block = cst.IndentedBlock(statements).visit(_Replacer(changes))
    return list(cst.ensure_type(block, cst.IndentedBlock).body)


def rewritten(statement: cst.BaseStatement, changes: Replacements) -> cst.BaseStatement:
    return rewritten_all([statement], changes)[0]

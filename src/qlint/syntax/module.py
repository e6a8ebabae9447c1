"""One source file, parsed only as far as the analysis asks."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import Any

from qlint.findings import AnalysisError, Span
from qlint.syntax.limits import MAX_BRACKETS, MAX_CHAIN, check_nesting
from qlint.syntax.mask import STRING, interpolations, mask
from qlint.syntax.nodes import Chunk, ClassDef, Code, FunctionDef, Item, Node
from qlint.syntax.outline import IrregularError, outline
from qlint.syntax.uses import Uses

_DEF = re.compile(r"\bdef\b")
_BINDS = re.compile(r"(?:import|from)\b|\w{0,2}\$|(?!(?:if|for|while|with|try)\b)[\w., \t]+[:=]")


class UnparsableError(AnalysisError):
    """Says whose fault it is, since a consulted file must not fail the file being linted."""

    def __init__(self, module: Module, message: str, line: int | None) -> None:
        super().__init__(message, line)
        self.module = module


class Module:
    def __init__(self, path: str, text: str, *, lazy: bool = True) -> None:
        self.path = path
        self.text = text if text.endswith("\n") else text + "\n"
        self.size = len(self.text)
        self._lazy = lazy
        self._uses: dict[Node | None, Uses] = {}
        self._headers: dict[ClassDef, Uses] = {}
        self.memo: dict[object, Any] = {}  # what later stages work out from this module alone

    @cached_property
    def code(self) -> str:
        """The text without its strings and comments."""
        return mask(self.text)

    @cached_property
    def items(self) -> list[Item]:
        return self.outline if self._lazy and self.outline is not None else self._whole

    @cached_property
    def outline(self) -> list[Item] | None:
        """The items, if they can be told apart without parsing."""
        try:
            return outline(self.code, self._load)
        except IrregularError:
            return None

    def uses(self, node: Node | None = None) -> Uses:
        """Those of a node, or of the whole module."""
        found = self._uses.get(node)
        if found is None:
            found = self._uses[node] = Uses(self.code[node.start : node.end] if node else self.code)
        return found

    def uses_of_header(self, node: ClassDef) -> Uses:
        if node not in self._headers:
            end = node.members[0].start if node.members else node.end
            self._headers[node] = Uses(self.code[node.start : end])
        return self._headers[node]

    def is_action(self, chunk: Chunk) -> bool:
        """Whether a statement may run something for its own sake, as opposed to binding a name."""
        return not _BINDS.match(self.code, chunk.start)

    def has_decorator_call(self, function: FunctionDef) -> bool:
        header = _DEF.search(self.code, function.start, function.end)
        return header is None or "(" in self.code[function.start : header.start()]

    @property
    def may_have_main_guard(self) -> bool:
        return "__main__" in self.text

    def is_main_guard(self, chunk: Chunk) -> bool:
        return "__main__" in self.text[chunk.start : chunk.end] and "__name__" in self.uses(chunk).names

    def span(self, node: Node) -> Span:
        return Span(self.path, *self._place(node.start), *self._place(node.end))

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def quote(self, node: Node, limit: int = 40) -> str:
        """The node's text, on one line, for a message."""
        text = " ".join(self.text[node.start : node.end].split())
        return text if len(text) <= limit else text[: limit - 3] + "..."

    def _place(self, offset: int) -> tuple[int, int]:
        line = self.line(offset)
        return line, offset - self._line_starts[line - 1] + 1

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]

    @cached_property
    def _whole(self) -> list[Item]:
        return self._parse(self.text, 0)

    def _load(self, start: int, end: int, suffix: str) -> Code:
        prefix = "if 1:\n" if self.text[start] in " \t" else ""
        try:
            return self._parse(self.text[start:end], start, prefix, suffix)[0].code
        except UnparsableError:
            # Only the whole file, as written, shows whether it is the code or our excerpt that is wrong.
            for item in _flatten(self._whole):
                if start <= item.start < end:
                    return item.code
            raise

    def _parse(self, source: str, start: int, prefix: str = "", suffix: str = "") -> list[Item]:
        import libcst

        from qlint.syntax.statements import Lowering

        try:
            self._check_limits(start, start + len(source))
            tree = _tree_of(prefix + source + suffix)
            return Lowering(self.text, source, start).items(tree.body[0].body.body if prefix else tree.body)
        except AnalysisError as error:
            raise UnparsableError(self, str(error), error.line) from None
        except (libcst.ParserSyntaxError, libcst.CSTValidationError, libcst.CSTLogicError) as error:
            raise UnparsableError(self, *self._describe(error)) from None

    def _check_limits(self, start: int, end: int) -> None:
        code = self.code[start:end]
        check_nesting(code, 1)
        if STRING * (MAX_BRACKETS // 2) in code or code.count(STRING) > MAX_CHAIN // 2:
            for offset, inner in interpolations(self.text, start, end):
                check_nesting(
                    inner, self.text.count("\n", 0, offset) + 1 if len(inner) >= MAX_BRACKETS else 1
                )

    def _describe(self, error: Exception) -> tuple[str, int | None]:
        if type(error).__name__ == "CSTLogicError":
            return "libcst cannot read this code; it is known to fail on adjacent t-strings", None
        message = getattr(error, "message", str(error))
        message = re.sub(r"^\w+ error: (error at \d+:\d+: )?", "", message.splitlines()[0])
        message = re.sub(r" at byte range .*", "", message)
        if message.startswith("expected one of"):
            message = "invalid syntax"
        line = getattr(error, "raw_line", None)
        return f"syntax error: {message}", line and min(line, self.text.count("\n"))


def _tree_of(source: str) -> Any:
    import libcst

    try:
        return libcst.parse_module(source)
    except TypeError:
        known = "`or(lambda: ...)` with no space before the bracket"
        raise AnalysisError(f"libcst cannot read this code; it is known to fail on {known}") from None


def _flatten(items: list[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        if isinstance(item, ClassDef):
            yield from _flatten(item.members)

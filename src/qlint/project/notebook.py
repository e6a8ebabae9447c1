"""Joins the code cells of a Jupyter notebook into one module."""

from __future__ import annotations

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any, NamedTuple

from qlint.findings import AnalysisError, Cell, Span
from qlint.project.sources import Files
from qlint.project.tokens import logical_line_end

_CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(\w+)")
_MAGICS_THAT_RUN_PYTHON = ("capture", "debug", "prun", "time", "timeit")
_IPYTHON_LINE = re.compile(
    r"""(?P<indent>[ \t]*+)(?:
        (?P<target>[\w.,()\[\] ]++=[ \t]*+)?[%!]
      | \?
      | [\w.*]++\?\??[ \t]*$
      | (?:pip|conda|cd|ls|cat|mkdir)[ ]++(?!(?:and|or|not|in|is|if)\b)[\w~]  # magics that need no `%`
    )(?:\\\n|.)*+\n""",
    re.VERBOSE | re.MULTILINE,
)


class Notebook(NamedTuple):
    text: str
    cells: list[Cell]

    def place(self, line: int) -> tuple[Cell, int]:
        """The cell that holds a line of `text`, and the line's number there."""
        cell = self.cells[bisect_left(self.cells, line, key=lambda cell: cell.offset) - 1]
        return cell, line - cell.offset

    def in_cell(self, span: Span) -> Span:
        cell, line = self.place(span.line)
        return span._replace(line=line, end_line=span.end_line - cell.offset, cell=cell)


def read_notebook(path: str, content: bytes | str | None = None) -> Notebook:
    if content is None:
        content = Files().content(path)
    try:
        sources = list(_code_cells(json.loads(content))) if content.strip() else []
    except (ValueError, RecursionError) as error:
        raise AnalysisError(f"not a valid notebook: {error}") from None
    except (LookupError, TypeError, AttributeError):
        raise AnalysisError("not a valid notebook: expected the cells of nbformat 4") from None

    parts, cells, offset = [], [], 0
    for number, source in sources:
        # The blank line keeps a comment at the end of one cell from covering the start of the next.
        parts.append(_python_only(re.sub(r"\r\n?", "\n", source) + "\n") + "\n")
        cells.append(Cell(number, offset))
        offset += parts[-1].count("\n")
    return Notebook("".join(parts), cells)


def _code_cells(document: Any) -> Iterator[tuple[int, str]]:
    metadata = document.get("metadata", {})
    language = metadata.get("kernelspec", {}).get("language") or metadata.get("language_info", {}).get("name")
    if "python" not in (language or "python").lower():
        return
    for number, cell in enumerate(document["cells"], 1):
        # VS Code marks a cell of another language, such as SQL, in this way.
        cell_language = cell.get("metadata", {}).get("vscode", {}).get("languageId", "python")
        if cell["cell_type"] == "code" and cell_language == "python":
            yield number, "".join(cell["source"])


def _python_only(source: str) -> str:
    """The cell with IPython's own lines replaced, and every other line where it was."""
    magic = _CELL_MAGIC.match(source)
    if magic and magic[1] not in _MAGICS_THAT_RUN_PYTHON:
        return ""
    parts, start = [], 0
    while start < len(source):
        if line := _IPYTHON_LINE.match(source, start):
            end = line.end()
            statement = f"{line['target']}get_ipython()" if line["target"] else "pass"
            parts.append(line["indent"] + statement + "\n" * line[0].count("\n"))
        else:
            end = logical_line_end(source, start)
            parts.append(source[start:end])
        start = end
    return "".join(parts)

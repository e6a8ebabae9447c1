"""Joins the code cells of a Jupyter notebook into one module."""

from __future__ import annotations

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any, NamedTuple

from qlint.findings import AnalysisError, Cell, Span
from qlint.project.ipython import python_only
from qlint.project.pasted import Unwrapped
from qlint.project.sources import Files


class Notebook(NamedTuple):
    code: Unwrapped
    cells: list[Cell]

    def place(self, line: int) -> tuple[Cell, int]:
        """The cell that holds a line of `code`, and the line's number there."""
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

    parts, cells, margins, offset = [], [], {}, 0
    for number, source in sources:
        code = python_only(re.sub(r"\r\n?", "\n", source) + "\n")
        margins.update({offset + line: margin for line, margin in code.margins.items() if margin})
        # The blank line keeps a comment at the end of one cell from covering the start of the next.
        parts.append(code.text + "\n")
        cells.append(Cell(number, offset))
        offset += parts[-1].count("\n")
    return Notebook(Unwrapped("".join(parts), margins), cells)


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

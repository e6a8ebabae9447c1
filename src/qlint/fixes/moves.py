"""Says where lines and findings are once some edits have been applied."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from qlint.findings import Edit, Finding, Related, Span


class Moves:
    def __init__(self, path: str, text: str, edits: Sequence[Edit]) -> None:
        self._path, self._old, self._edits = path, text.split("\n"), edits
        self._starts, self._ends = [edit.start for edit in edits], [edit.end for edit in edits]
        self._shifts = list(accumulate((len(e.lines) - (e.end - e.start) for e in edits), initial=0))

    def lines(self, old: range) -> range:
        """With the whole of each edit that reaches into them. Lines count from 0."""
        first, last = bisect_right(self._ends, old.start), bisect_left(self._starts, old.stop)
        if first >= last:
            return range(old.start + self._shifts[first], old.stop + self._shifts[first])
        start, stop = min(old.start, self._starts[first]), max(old.stop, self._ends[last - 1])
        return range(start + self._shifts[first], stop + self._shifts[last])

    def finding(self, finding: Finding) -> Finding:
        related = tuple(Related(self._span(span), message) for span, message in finding.related)
        return finding._replace(span=self._span(finding.span), related=related)

    def _span(self, span: Span) -> Span:
        if span.path != self._path:
            return span
        index = bisect_right(self._ends, span.line - 1)
        line, column, width = span.line + self._shifts[index], span.column, span.end_column - span.column
        old = self._old[span.line - 1]
        if span.end_line != span.line:
            width = len(old) + 1 - column
        if index < len(self._edits) and self._starts[index] < span.line:
            # A rewritten line is known by its text, or else by the stretch that is marked, or its start.
            edit, marked = self._edits[index], old[column - 1 : column - 1 + width]
            line, column = edit.start + self._shifts[index] + 1, 1
            parts = (old.strip(), marked, marked.partition("(")[0])
            hits = ((n, new, part) for part in parts for n, new in enumerate(edit.lines) if part in new)
            if hit := next(hits, None):
                number, new, part = hit
                line, column = line + number, new.index(part) + 1 + max(part.find(marked), 0)
                width = min(width, len(new) + 1 - column)
        return span._replace(line=line, column=column, end_line=line, end_column=column + width)

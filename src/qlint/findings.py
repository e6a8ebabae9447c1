"""What a lint run produces. Every front end imports this, so it stays light."""

from __future__ import annotations

from typing import Literal, NamedTuple

Level = Literal["note", "warning", "error"]
LEVELS: tuple[Level, ...] = ("note", "warning", "error")


class Cell(NamedTuple):
    """A cell of a notebook."""

    number: int  # from 1, counting cells of every kind
    offset: int  # the lines before it in the text that was analysed


class Span(NamedTuple):
    """A stretch of a file. Lines and columns count from 1, in code points; the end column is exclusive."""

    path: str  # absolute
    line: int
    column: int
    end_line: int
    end_column: int
    cell: Cell | None = None  # where there is one, lines count from its start

    @property
    def lines_in_text(self) -> tuple[int, int]:
        """The first and last line in the text that was analysed."""
        offset = self.cell.offset if self.cell else 0
        return self.line + offset, self.end_line + offset


class Related(NamedTuple):
    """The other party to a finding, or a step of its trace."""

    span: Span
    message: str


class Edit(NamedTuple):
    """New lines, without their ends, for those from `start` up to `end`. Here lines count from 0."""

    start: int
    end: int
    lines: tuple[str, ...]


class Repair(NamedTuple):
    title: str
    is_safe: bool
    edits: tuple[Edit, ...]  # in order, and apart
    claims: tuple[tuple[int, int], ...] = ()  # the lines that it rewrites or rests on, as in an edit
    is_partial: bool = False  # the worker still dies of the error
    whole: Repair | None = None  # the unsafe fix that cures that too


class Finding(NamedTuple):
    span: Span
    code: str
    rule: str
    level: Level
    message: str
    help: str
    related: tuple[Related, ...] = ()
    # First and last line of the statement (of its header, if it has a block), for suppression comments.
    statement: tuple[int, int] = (0, 0)
    # Findings that share one of these keys have one cause, and precedence keeps one of them.
    causes: tuple[str, ...] = ()
    bug: str = ""  # findings of one rule that share this are one bug, seen at several places
    trace: tuple[Related, ...] = ()  # the steps that lead to the hang or the loss, in order
    blames_error: bool = False  # the trace starts from an exception
    why_harmless: str = ""  # of a headline pattern that is only a note
    is_safe: bool = False  # and is shown to be safe, so that only `--strict` reports it
    fix: Literal["safe", "unsafe"] | None = None
    # Only a run that fixes reads this, and such a run uses no cache.
    repair: Repair | None = None

    @property
    def parties(self) -> list[Related]:
        """The numbered steps of the trace, and the related places that are none of them."""
        steps = [
            Related(span, f"{number}. {message}") for number, (span, message) in enumerate(self.trace, 1)
        ]
        return steps + [other for other in self.related if all(other.span != step.span for step in steps)]

    @property
    def party_paths(self) -> set[str]:
        return {other.span.path for other in (*self.trace, *self.related)}

    @property
    def gravity(self) -> int:
        return -1 if self.is_safe else LEVELS.index(self.level)

    @property
    def explain(self) -> str:
        return f"qlint --explain {self.code}"


class Signature(NamedTuple):
    """What a finding is known by from one run to the next, when its line may have moved."""

    code: str
    scope: str  # the enclosing classes and functions, with dots between
    statement: str  # on one line, up to the end of the finding


class AnalysisError(Exception):
    """A file cannot be analysed. The message is one line that names the cause, without the path."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line

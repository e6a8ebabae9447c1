"""What a lint run produces. Every front end imports this, so it stays light."""

from __future__ import annotations

from typing import Literal, NamedTuple

Level = Literal["note", "warning", "error"]
LEVELS: tuple[Level, ...] = ("note", "warning", "error")


class Span(NamedTuple):
    """A stretch of a file. Lines and columns count from 1, in code points; the end column is exclusive."""

    path: str  # absolute
    line: int
    column: int
    end_line: int
    end_column: int


class Related(NamedTuple):
    """The other party to a finding."""

    span: Span
    message: str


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
    fix: Literal["safe", "unsafe"] | None = None

    @property
    def explain(self) -> str:
        return f"qlint --explain {self.code}"


class AnalysisError(Exception):
    """A file cannot be analysed. The message is one line that names the cause, without the path."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line

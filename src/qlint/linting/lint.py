"""Lints one file. Every front end goes through here, so all give the same findings."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from qlint.analysis.session import Session
from qlint.filtering.settings import Settings
from qlint.findings import AnalysisError, Cell, Finding, Related, Signature, Span
from qlint.project.selection import COMMENT_MARK, is_notebook

if TYPE_CHECKING:
    from qlint.project.pasted import Unwrapped


class Failure(NamedTuple):
    """Why a file could not be analysed."""

    message: str
    line: int | None = None
    cell: Cell | None = None


class Outcome(NamedTuple):
    path: str
    findings: tuple[Finding, ...] = ()  # by position
    text: str = ""  # kept only where there are findings to show it with
    analysed: bool = False
    failure: Failure | None = None
    accepted: int = 0  # findings that the baseline hides
    stale: tuple[Signature, ...] = ()  # the file's baseline entries that match no finding
    spent_budgets: tuple[int, ...] = ()  # the lines where the analysis stopped following calls
    hidden_notes: tuple[Finding, ...] = ()
    banned: int = 0  # how many more findings `--strict` would show
    affects: tuple[str, ...] = ()  # the other files that may have a finding which this one is a party to


def lint(session: Session, path: str, settings: Settings, content: bytes | str | None = None) -> Outcome:
    """Lint the file at an absolute path, or `content` in its place. Only an interruption is raised."""
    try:
        lint_file = _lint_notebook if is_notebook(path) else _lint_module_or_snippet
        return lint_file(session, path, settings, content)
    except AnalysisError as error:
        return Outcome(path, failure=Failure(str(error), error.line))
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in libcst's parser is not an Exception
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        return Outcome(path, failure=Failure(f"internal error in qlint: {cause}"))


def _lint_module_or_snippet(
    session: Session, path: str, settings: Settings, content: bytes | str | None
) -> Outcome:
    try:
        return _lint_module(session, path, settings, content)
    except AnalysisError:
        from qlint.project.pasted import read_snippet

        if not (snippet := read_snippet(session.text(path))):
            raise
    return _lint_unwrapped(session, path, settings, snippet)


def _lint_module(session: Session, path: str, settings: Settings, content: bytes | str | None) -> Outcome:
    analysis = session.analysis(path, content, settings.own_rows, settings.python)
    analysed = analysis is not None
    findings, spent, elsewhere = analysis or ([], (), [])
    reportable = (f for f in elsewhere if settings.shows(f.level) or (settings.strict and f.why_harmless))
    affects = tuple(sorted({finding.span.path for finding in reportable}))
    if not (findings or settings.baseline or session.mentions(path, COMMENT_MARK)):
        return Outcome(path, analysed=analysed, spent_budgets=spent, affects=affects)

    from qlint.filtering.filter import filter_findings  # a clean run is spared the tokenizer's import

    text = ""
    with suppress(AnalysisError):  # a file with no concurrency code does not have to decode
        text = session.text(path)
    shown, accepted, stale, notes, banned = filter_findings(path, text, findings, settings)
    return Outcome(
        path,
        shown,
        text if shown else "",
        analysed,
        accepted=accepted,
        stale=stale,
        spent_budgets=spent,
        hidden_notes=notes,
        banned=banned,
        affects=affects,
    )


def _lint_notebook(session: Session, path: str, settings: Settings, content: bytes | str | None) -> Outcome:
    from qlint.project.notebook import read_notebook

    notebook = read_notebook(path, content)
    try:
        outcome = _lint_unwrapped(session, path, settings, notebook.code)
    except AnalysisError as error:
        if not error.line:
            raise
        cell, line = notebook.place(error.line)
        return Outcome(path, failure=Failure(str(error), line, cell))
    return _moved(outcome, notebook.in_cell)


def _lint_unwrapped(session: Session, path: str, settings: Settings, code: Unwrapped) -> Outcome:
    try:
        outcome = _lint_module(session, path, settings, code.text)
    finally:
        session.forget(path)  # no module imports a notebook or a snippet
    return _moved(outcome, code.as_written)._replace(text=outcome.text and code.aligned())


def _moved(outcome: Outcome, move: Callable[[Span], Span]) -> Outcome:
    """With the places that the user sees. A fix is for the text that was analysed, so it is dropped."""

    def placed(span: Span) -> Span:
        return move(span) if span.path == outcome.path else span

    def moved(finding: Finding) -> Finding:
        related, trace = (
            tuple(Related(placed(span), message) for span, message in places)
            for places in (finding.related, finding.trace)
        )
        return finding._replace(
            span=placed(finding.span), related=related, trace=trace, fix=None, repair=None
        )

    return outcome._replace(
        findings=tuple(map(moved, outcome.findings)), hidden_notes=tuple(map(moved, outcome.hidden_notes))
    )

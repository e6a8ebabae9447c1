"""Lints one file. Every front end goes through here, so all give the same findings."""

from __future__ import annotations

from typing import NamedTuple

from qlint.engine.precedence import apply_precedence
from qlint.engine.session import Session
from qlint.engine.settings import Settings
from qlint.findings import AnalysisError, Finding


class Failure(NamedTuple):
    """Why a file could not be analysed."""

    message: str
    line: int | None = None


class Outcome(NamedTuple):
    path: str
    findings: tuple[Finding, ...] = ()  # by position
    text: str = ""  # kept only where there are findings to show it with
    analysed: bool = False
    failure: Failure | None = None


def lint(session: Session, path: str, settings: Settings, content: bytes | str | None = None) -> Outcome:
    """Lint the file at an absolute path, or `content` in its place. Only an interruption is raised."""
    try:
        findings = session.analyse(path, content)
        if not findings:
            return Outcome(path, analysed=findings is not None)
        text = session.text(path)
        return Outcome(path, _reported(findings, text, settings), text, analysed=True)
    except AnalysisError as error:
        return Outcome(path, failure=Failure(str(error), error.line))
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in libcst's parser is not an Exception
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        return Outcome(path, failure=Failure(f"internal error in qlint: {cause}"))


def _reported(findings: list[Finding], text: str, settings: Settings) -> tuple[Finding, ...]:
    from qlint.engine.suppression import find_suppressions  # a clean run is spared the tokenizer's import

    candidates = apply_precedence([finding for finding in findings if settings.enables(finding.code)])
    suppressions = find_suppressions(text, honour_noqa=settings.honour_noqa)
    shown = (
        finding
        for finding in candidates
        if not any(suppression.hides(finding) for suppression in suppressions)
        and settings.shows(finding.level)
    )
    return tuple(sorted(shown, key=lambda finding: (finding.span, finding.code, finding.message)))

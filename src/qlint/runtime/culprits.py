"""Finds the static findings that describe what has happened to a program."""

from __future__ import annotations

import os

from qlint.analysis.session import Session
from qlint.filtering.configuration import Configuration, Flags
from qlint.filtering.settings import Settings
from qlint.findings import LEVELS, Finding
from qlint.linting.lint import lint
from qlint.project.config import ConfigError
from qlint.report.text import display_path
from qlint.runtime.watch import Outcome

# These cost memory or give wrong results. A hang at one of their lines does not confirm them.
_NEVER_HANG = frozenset({"QL206", "QL401", "QL403", "QL601", "QL604"})
_SKIPPED_BY_A_BRANCH = "QL202"
_OUTLASTS_ITS_ERROR = "QL208"  # the borrower's caller mostly catches that, and so it goes unseen


def find_culprits(outcome: Outcome) -> tuple[list[Finding], list[str]]:
    """The findings, first those that describe a death, and why any of the files could not be analysed."""
    places = [(stack.path, stack.line) for stack in outcome.stacks]
    places += [caller for stack in outcome.stacks for caller in stack.callers]
    places += [(note.path, note.line) for stack in outcome.stacks for note in stack.notes]
    places += [(failure.path, failure.line) for failure in outcome.failures]
    lines = {(os.path.realpath(path), line) for path, line in places if path and line and path[0] != "<"}

    session, configuration = Session(), Configuration(Flags(honour_baseline=False))
    findings: list[Finding] = []
    unanalysed = []
    for path in sorted({path for path, _ in lines}):
        try:
            own = configuration.settings(path)
        except ConfigError as error:
            unanalysed.append(f"{display_path(path)}: {display_path(error.path)}: {error}")
            continue
        # A rule that the project has switched off, or a finding in its baseline, still explains a hang.
        settings = Settings(ignore=_NEVER_HANG, min_level="note", own_rows=own.own_rows, python=own.python)
        linted = lint(session, path, settings)
        # One that does not fit may have taken the place of one that does.
        if misfits := {f.code for f in linted.findings if _touches(f, lines) and not _fits(f, outcome)}:
            others = lint(session, path, settings._replace(ignore=_NEVER_HANG | misfits))
            linted = linted._replace(findings=tuple(dict.fromkeys(linted.findings + others.findings)))
        findings += (f for f in linted.findings if _touches(f, lines) and _fits(f, outcome))
        if linted.failure:
            unanalysed.append(f"{display_path(path)}: {linted.failure.message}")
    findings.sort(key=lambda finding: (not finding.blames_error, -LEVELS.index(finding.level)))
    return findings, unanalysed


def _touches(finding: Finding, lines: set[tuple[str, int]]) -> bool:
    return any(
        span.line <= line <= span.end_line and os.path.realpath(span.path) == path
        for span in (finding.span, *(related.span for related in finding.related))
        for path, line in lines
    )


def _fits(finding: Finding, outcome: Outcome) -> bool:
    """One that blames an exception needs one in its stretch of code. One that blames a branch needs none."""
    if finding.code == _OUTLASTS_ITS_ERROR or not (
        finding.blames_error or finding.code == _SKIPPED_BY_A_BRANCH
    ):
        return True
    path = os.path.realpath(finding.span.path)
    steps = [step.span for step in finding.trace[:-1]] or [finding.span]
    lines = [span.line for span in (finding.span, *steps) if span.path == finding.span.path]
    has_raised = any(
        place and line and os.path.realpath(place) == path and min(lines) <= line <= max(lines)
        for failure in outcome.failures
        for place, line in ((failure.path, failure.line), *failure.callers)
    )
    return has_raised is finding.blames_error

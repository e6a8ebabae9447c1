"""What a run says on standard error, after the findings."""

from __future__ import annotations

from collections.abc import Sequence

from qlint.catalogue import HEADLINES
from qlint.findings import LEVELS, Signature
from qlint.linting.lint import Outcome
from qlint.report.text import count, place, printable

_MOST_STALE_SHOWN = 10
_MOST_NOTES_SHOWN = 5


def failure_lines(outcomes: Sequence[Outcome]) -> list[str]:
    return [
        f"{place(outcome.path, failure.cell, failure.line)}: {printable(failure.message)}"
        for outcome in outcomes
        if (failure := outcome.failure)
    ]


def stale_lines(stale: Sequence[tuple[str, Signature]]) -> list[str]:
    if not stale:
        return []
    entries = count(len(stale), "stale baseline entry", "stale baseline entries")
    lines = [f"qlint: {entries}, no longer found; --write-baseline brings the file up to date"]
    for path, entry in sorted(stale)[:_MOST_STALE_SHOWN]:
        lines.append(f"  {place(path)}: {printable(f'{entry.code} {entry.statement}')}")
    if len(stale) > _MOST_STALE_SHOWN:
        lines.append(f"  and {len(stale) - _MOST_STALE_SHOWN} more")
    return lines


def budget_lines(outcomes: Sequence[Outcome]) -> list[str]:
    return [
        f"qlint: {place(outcome.path, line=outcome.spent_budgets[0])}: the budget for following calls ran out"
        f" in {count(len(outcome.spent_budgets), 'place')}, so findings may be missing"
        for outcome in outcomes
        if outcome.spent_budgets
    ]


def note_lines(outcomes: Sequence[Outcome]) -> list[str]:
    """The notes that the report leaves out, headline patterns first."""
    notes = [note for outcome in outcomes for note in outcome.hidden_notes]
    notes.sort(key=lambda note: (note.code not in HEADLINES, note.span))
    lines = [
        f"{place(note.span.path, note.span.cell, note.span.line)}: "
        f"{note.code} note: {printable(note.message)}"
        for note in notes[:_MOST_NOTES_SHOWN]
    ]
    if len(notes) > _MOST_NOTES_SHOWN:
        lines.append(
            f"and {count(len(notes) - _MOST_NOTES_SHOWN, 'more note')}; --min-level note shows them all"
        )
    if banned := sum(outcome.banned for outcome in outcomes):
        lines.append(f"--strict would add {count(banned, 'warning')}")
    return lines


def skipped_lines(folders: Sequence[str]) -> list[str]:
    return [
        f"qlint: {place(folder)}: every Python file in it is excluded, ignored by git, hidden"
        " or in a virtual environment"
        for folder in folders
    ]


def elsewhere_lines(elsewhere: Sequence[Outcome]) -> list[str]:
    return [
        f"qlint: {place(outcome.path)} was not named, but a named file takes part in"
        f" {count(len(outcome.findings), 'finding')} there"
        for outcome in elsewhere
    ]


def summary_line(outcomes: Sequence[Outcome], elsewhere: Sequence[Outcome]) -> str:
    if not outcomes:
        return "No Python files found."
    failed = sum(outcome.failure is not None for outcome in outcomes)
    failures = f"{count(failed, 'file')} could not be analysed"
    if failed == len(outcomes):
        return f"Nothing was checked: {failures}."
    levels = [finding.level for outcome in (*outcomes, *elsewhere) for finding in outcome.findings]
    found = ", ".join(count(levels.count(level), level) for level in reversed(LEVELS) if level in levels)
    if accepted := sum(outcome.accepted for outcome in outcomes):
        found = f"{found or 'No new findings'}; {accepted} in the baseline"
    read = [outcome for outcome in outcomes if not outcome.failure]
    analysed = sum(outcome.analysed for outcome in read)
    files = f"{count(len(read), 'file')} read, {analysed} analysed"
    if skipped := len(read) - analysed:
        files += f", {skipped} with no concurrency code"
    if failed:
        files += f"; {failures}"
    return f"{found or 'No findings'}. {files}."

"""`--fix` and `--diff`: works out the fixed files, then writes or shows them."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from qlint.analysis.session import Session
from qlint.batch.files import lint_files
from qlint.filtering.configuration import Configuration
from qlint.findings import AnalysisError, Finding
from qlint.frontends.arguments import STDIN
from qlint.linting.lint import Outcome
from qlint.report.text import count, display_path, place, printable


class Change(NamedTuple):
    path: str
    before: bytes
    after: bytes
    fixed: int  # findings
    left: list[Finding]  # of the hazards that are only half cured


def fix(
    arguments: argparse.Namespace,
    configuration: Configuration,
    files: Mapping[str, bytes | None],
    outcomes: list[Outcome],
    problems: list[str],
) -> tuple[list[Outcome], str, bool]:
    """The outcomes afterwards, a line for the summary, and whether there was anything to change."""
    changes = _plan_changes(outcomes, files, configuration, arguments.unsafe_fixes, problems)
    if arguments.diff:
        _show_changes(changes, arguments.output_file)
        return outcomes, _changes_line(changes, "Would fix"), bool(changes)
    if STDIN in arguments.paths:
        files = {**files, **{change.path: change.after for change in changes}}
        _print_bytes(b"".join(content or b"" for content in files.values()))
    else:
        changes = _write_changes(changes, problems)
    if changes:  # a fix can change the findings of other files too
        outcomes = _with_leftovers(lint_files(files, configuration, arguments.jobs), changes, configuration)
    return outcomes, _changes_line(changes, "Fixed"), bool(changes)


def _with_leftovers(
    outcomes: Sequence[Outcome], changes: Sequence[Change], configuration: Configuration
) -> list[Outcome]:
    from qlint.linting.leftovers import with_leftovers

    partial = {change.path: change for change in changes if change.left}
    return [
        with_leftovers(outcome, change.after, change.left, configuration.settings(change.path))
        if (change := partial.get(outcome.path))
        else outcome
        for outcome in outcomes
    ]


def _plan_changes(
    outcomes: Sequence[Outcome],
    files: Mapping[str, bytes | None],
    configuration: Configuration,
    allows_unsafe: bool,
    problems: list[str],
) -> list[Change]:
    from qlint.linting.repair import is_wanted, repair

    # A file and a link to it are one file.
    fixable = {
        os.path.realpath(outcome.path): outcome.path
        for outcome in outcomes
        if any(is_wanted(finding, allows_unsafe) for finding in outcome.findings)
    }
    session, changes = Session(), []
    for path in sorted(fixable.values(), key=display_path):
        try:
            before = files[path] or session.files.content(path)
        except AnalysisError as error:
            problems.append(f"{place(path)}: not fixed: {printable(str(error))}")
            continue
        settings = configuration.settings(path)
        after, fixed, refusals, left = repair(session, path, before, settings, allows_unsafe)
        for finding, reason in refusals:
            print(f"qlint: {place(path)}: {finding.code} not fixed: {printable(reason)}", file=sys.stderr)
        if fixed:
            changes.append(Change(path, before, after, fixed, left))
    return changes


def _write_changes(changes: Sequence[Change], problems: list[str]) -> list[Change]:
    """Return those that were written."""
    from qlint.project.rewriting import RefusedError, rewrite

    written = []
    for change in changes:
        try:
            rewrite(change.path, change.before, change.after)
        except (RefusedError, OSError) as error:
            reason = getattr(error, "strerror", None) or str(error)
            problems.append(f"{place(change.path)}: not fixed: {printable(reason)}")
        else:
            written.append(change)
    return written


def _show_changes(changes: Sequence[Change], output_file: str | None) -> None:
    from qlint.report.diff import defused, diff

    patch = b"".join(diff(change.path, change.before, change.after) for change in changes)
    if output_file:
        os.makedirs(os.path.dirname(output_file), exist_ok=True)
        with open(output_file, "wb") as file:
            file.write(patch)
    else:
        _print_bytes(defused(patch))


def _print_bytes(content: bytes) -> None:
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()


def _changes_line(changes: Sequence[Change], verb: str) -> str:
    if not changes:
        return f"{verb} nothing."
    fixed = sum(change.fixed for change in changes)
    line = f"{verb} {count(fixed, 'finding')} in {count(len(changes), 'file')}."
    if left := sum(len(change.left) for change in changes):  # said even where QL204 is not selected
        line += f"\nAfter {count(left, 'fix', 'fixes')} of QL201, an exception still ends the worker (QL204)."
    return line

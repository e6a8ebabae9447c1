"""The command line's main job: lint the named paths and report."""

from __future__ import annotations

import argparse
import os
import sys
from typing import TextIO

from qlint.batch.files import lint_files
from qlint.filtering.configuration import Configuration
from qlint.findings import Signature
from qlint.frontends.arguments import STDIN, configuration_flags
from qlint.frontends.progress import progress_line
from qlint.frontends.summary import budget_lines, failure_lines, note_lines, stale_lines, summary_line
from qlint.frontends.targets import cache_folder, find_targets, named_paths
from qlint.linting.lint import Outcome
from qlint.project.config import ConfigError
from qlint.report import Report, render
from qlint.report.text import count, display_path, place, printable, wants_colour

_CLEAN, _FINDINGS, _INCOMPLETE = 0, 1, 2


def check(arguments: argparse.Namespace) -> int:
    try:
        return _check(arguments, Configuration(configuration_flags(arguments)))
    except ConfigError as error:
        print(f"qlint: {place(error.path)}: {printable(str(error))}", file=sys.stderr)
        return _INCOMPLETE


def _check(arguments: argparse.Namespace, configuration: Configuration) -> int:
    walk_errors: list[OSError] = []
    with progress_line() as on_progress:
        files = find_targets(arguments, configuration, walk_errors.append)
        outcomes = lint_files(
            files, configuration, arguments.jobs, on_progress, cache_dir=cache_folder(arguments)
        )
    problems = [printable(str(error)) for error in walk_errors]
    remarks, is_changed = [], False
    if arguments.fix or arguments.diff:
        from qlint.frontends.fix import fix

        outcomes, remark, is_changed = fix(arguments, configuration, files, outcomes, problems)
        remarks.append(remark)
    problems += failure_lines(outcomes)

    if arguments.graph:
        from qlint.frontends.graph import graph

        _write(graph(outcomes, files, configuration, problems), arguments)
    elif arguments.write_baseline:
        from qlint.frontends.record import record_baseline

        total = record_baseline(arguments.write_baseline, outcomes, configuration)
        remarks = [f"qlint: {place(arguments.write_baseline)} now accepts {count(total, 'finding')}"]
    elif not arguments.diff:
        remarks += stale_lines(_stale_entries(outcomes, configuration, named_paths(arguments)))
        _write_report(outcomes, problems, arguments)
    lines = [
        *(f"qlint: {problem}" for problem in problems),
        *budget_lines(outcomes),
        *note_lines(outcomes),
        *remarks,
        summary_line(outcomes),
    ]
    print("\n".join(lines), file=sys.stderr)

    if problems:
        return _INCOMPLETE
    if arguments.exit_zero or arguments.write_baseline or arguments.graph:
        return _CLEAN
    if arguments.diff:
        return _FINDINGS if is_changed else _CLEAN
    fails = (
        configuration.settings(outcome.path).fails(finding.level)
        for outcome in outcomes
        for finding in outcome.findings
    )
    return _FINDINGS if any(fails) else _CLEAN


def _stale_entries(
    outcomes: list[Outcome], configuration: Configuration, named: list[str]
) -> list[tuple[str, Signature]]:
    """Entries that match nothing in a linted file, and those of files that have left a named folder."""
    stale = [(outcome.path, entry) for outcome in outcomes for entry in outcome.stale]
    folders = tuple(os.path.join(path, "") for path in named if os.path.isdir(path))
    for folder in folders:  # its baseline is still unread if it has no files left
        configuration.baseline(configuration.config(os.path.dirname(folder)))
    for baseline in configuration.baselines.values():
        gone = (path for path in baseline if path.startswith(folders) and not os.path.exists(path))
        stale += [(path, entry) for path in gone for entry in baseline[path]]
    return stale


def _write_report(outcomes: list[Outcome], problems: list[str], arguments: argparse.Namespace) -> None:
    flagged = [outcome for outcome in outcomes if outcome.findings]
    flagged.sort(key=lambda outcome: display_path(outcome.path))
    report = Report(
        findings=[finding for outcome in flagged for finding in outcome.findings],
        sources={outcome.path: outcome.text for outcome in flagged},
        colour=not arguments.output_file and wants_colour(_stream(arguments)),
        problems=problems,
    )
    _write(render(report, arguments.format), arguments)


def _stream(arguments: argparse.Namespace) -> TextIO:
    """When standard input is fixed, standard output is taken by the code."""
    return sys.stderr if arguments.fix and STDIN in arguments.paths else sys.stdout


def _write(text: str, arguments: argparse.Namespace) -> None:
    if arguments.output_file:
        os.makedirs(os.path.dirname(arguments.output_file), exist_ok=True)
        with open(arguments.output_file, "w", encoding="utf-8") as file:
            file.write(text)
    else:
        _stream(arguments).write(text)
        sys.stdout.flush()  # so that findings come first where both streams go to one place

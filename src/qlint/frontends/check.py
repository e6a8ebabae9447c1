"""The command line's main job: lint the named paths and report."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Collection
from typing import TextIO

from qlint.batch.files import lint_files
from qlint.filtering.configuration import Configuration
from qlint.findings import Signature
from qlint.frontends.arguments import STDIN, configuration_flags
from qlint.frontends.elsewhere import findings_elsewhere
from qlint.frontends.overwriting import is_precious
from qlint.frontends.progress import progress_line
from qlint.frontends.summary import (
    budget_lines,
    elsewhere_lines,
    failure_lines,
    note_lines,
    skipped_lines,
    stale_lines,
    summary_line,
)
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
    skipped: list[str] = []
    with progress_line() as on_progress:
        files = find_targets(arguments, configuration, walk_errors.append, skipped.append)
        _refuse_overwriting(arguments, configuration, files)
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
    elsewhere = [] if arguments.diff else findings_elsewhere(arguments, configuration, outcomes)
    reported = [*outcomes, *elsewhere]

    if arguments.graph:
        from qlint.frontends.graph import graph

        if drawing := graph(reported, files, configuration, arguments.queue or (), problems):
            _write(drawing, arguments)
    elif arguments.write_baseline:
        from qlint.frontends.record import record_baseline

        total = record_baseline(arguments.write_baseline, outcomes, elsewhere, configuration)
        remarks = [f"qlint: {place(arguments.write_baseline)} now accepts {count(total, 'finding')}"]
    elif not arguments.diff:
        remarks += stale_lines(_stale_entries(outcomes, configuration, named_paths(arguments)))
        _write_report(reported, problems, arguments)
    lines = [
        *(f"qlint: {problem}" for problem in problems),
        *skipped_lines(skipped),
        *elsewhere_lines(elsewhere),
        *budget_lines(outcomes),
        *note_lines(outcomes),
        *remarks,
        summary_line(outcomes, elsewhere),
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
        for outcome in reported
        for finding in outcome.findings
    )
    return _FINDINGS if any(fails) else _CLEAN


def _refuse_overwriting(
    arguments: argparse.Namespace, configuration: Configuration, files: Collection[str]
) -> None:
    if not (arguments.output_file or arguments.write_baseline):
        return
    configs = [configuration.config(folder) for folder in {os.getcwd(), *map(os.path.dirname, files)}]
    inputs: list[str | int] = [*files, *named_paths(arguments), *{config.path for config in configs}]
    inputs += [sys.stdin.fileno()] if STDIN in arguments.paths else []
    baselines = {config.baseline for config in configs if config.baseline}
    if arguments.output_file and is_precious(arguments.output_file, [*inputs, *baselines]):
        raise ConfigError(
            arguments.output_file, "--output-file would overwrite source, configuration or a baseline"
        )
    if arguments.write_baseline and is_precious(arguments.write_baseline, inputs):
        raise ConfigError(
            arguments.write_baseline, "--write-baseline would overwrite source or configuration"
        )


def _stale_entries(
    outcomes: list[Outcome], configuration: Configuration, named: list[str]
) -> list[tuple[str, Signature]]:
    """Entries that match nothing in a linted file, and those of files that have left a named folder."""
    stale = [(outcome.path, entry) for outcome in outcomes for entry in outcome.stale]
    folders = tuple(os.path.join(path, "") for path in named if os.path.isdir(path))
    for folder in folders:  # its baseline is still unread if it has no files left
        configuration.baseline(configuration.config(os.path.dirname(folder)))
    real = tuple(os.path.join(os.path.realpath(folder), "") for folder in folders)
    for baseline in configuration.baselines.values():
        gone = (path for path in baseline if path.startswith(real) and not os.path.exists(path))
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

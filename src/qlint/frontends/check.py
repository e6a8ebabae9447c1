"""The command line's main job: lint the named paths and report."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable

from qlint.engine.lint import Outcome, lint
from qlint.engine.session import Session
from qlint.engine.settings import Settings
from qlint.findings import LEVELS
from qlint.frontends.arguments import STDIN
from qlint.report import Report, render
from qlint.report.text import display_path, printable, wants_colour

_CLEAN, _FINDINGS, _INCOMPLETE = 0, 1, 2


def check(arguments: argparse.Namespace) -> int:
    walk_errors: list[OSError] = []
    files = _files(arguments.paths or ["."], arguments.stdin_filename, walk_errors.append)
    session, settings = Session(), _settings(arguments)
    outcomes = [lint(session, path, settings, content) for path, content in files.items()]

    sys.stdout.write(render(_report(outcomes), arguments.format))
    sys.stdout.flush()  # so that findings come first where both streams go to one place

    problems = [*map(str, walk_errors), *_failures(outcomes)]
    for problem in problems:
        print(f"qlint: {printable(problem)}", file=sys.stderr)
    print(_summary(outcomes), file=sys.stderr)

    if problems:
        return _INCOMPLETE
    return _FINDINGS if any(outcome.findings for outcome in outcomes) else _CLEAN


def _settings(arguments: argparse.Namespace) -> Settings:
    defaults = Settings()
    return Settings(
        select=frozenset(arguments.select) if arguments.select else defaults.select,
        ignore=frozenset(arguments.ignore) if arguments.ignore else defaults.ignore,
        min_level=arguments.min_level or defaults.min_level,
    )


def _files(
    paths: list[str], stdin_filename: str | None, on_error: Callable[[OSError], None]
) -> dict[str, bytes | None]:
    """Each file once, by absolute path, with its content if that is not to be read from disk."""
    files: dict[str, bytes | None] = {}
    if STDIN in paths:
        with open(0, "rb", closefd=False) as stdin:  # sys.stdin is None when it is closed
            files[os.path.abspath(stdin_filename or "<stdin>")] = stdin.read()
    for path in paths:
        if path == STDIN:
            continue
        if os.path.isdir(path):
            from qlint.project.walk import python_files

            for file in python_files(path, on_error):
                files.setdefault(file)
        else:
            files.setdefault(os.path.abspath(path))
    return files


def _report(outcomes: list[Outcome]) -> Report:
    flagged = [outcome for outcome in outcomes if outcome.findings]
    flagged.sort(key=lambda outcome: display_path(outcome.path))
    return Report(
        findings=[finding for outcome in flagged for finding in outcome.findings],
        sources={outcome.path: outcome.text for outcome in flagged},
        colour=wants_colour(sys.stdout),
    )


def _failures(outcomes: list[Outcome]) -> list[str]:
    return [
        f"{display_path(outcome.path)}{f':{failure.line}' if failure.line else ''}: {failure.message}"
        for outcome in outcomes
        if (failure := outcome.failure)
    ]


def _summary(outcomes: list[Outcome]) -> str:
    if not outcomes:
        return "No Python files found."
    levels = [finding.level for outcome in outcomes for finding in outcome.findings]
    found = ", ".join(_count(levels.count(level), level) for level in reversed(LEVELS) if level in levels)
    failed = sum(outcome.failure is not None for outcome in outcomes)
    analysed = sum(outcome.analysed for outcome in outcomes)
    files = f"{_count(len(outcomes) - failed, 'file')} read, {analysed} analysed"
    if failed:
        files += f"; {_count(failed, 'file')} could not be analysed"
    return f"{found or 'No findings'}. {files}."


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"

"""Findings that a named file is a party to, in files that were not named.

pre-commit names only the files that have changed, and a change to one can break another.
"""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence

from qlint.batch.files import lint_files
from qlint.filtering.configuration import Configuration
from qlint.frontends.targets import cache_folder, named_paths
from qlint.linting.lint import Outcome
from qlint.project.selection import QUEUES, is_notebook
from qlint.project.survey import Survey


def findings_elsewhere(
    arguments: argparse.Namespace, configuration: Configuration, outcomes: Sequence[Outcome]
) -> list[Outcome]:
    """For each such file, an outcome with those findings and nothing else."""
    named = set(named_paths(arguments))
    seen = {outcome.path for outcome in outcomes}
    affected = {path for outcome in outcomes if outcome.path in named for path in outcome.affects} - seen
    callers = _callers([path for path in named & seen if not is_notebook(path)]) - seen
    if not (affected or callers):
        return []
    real = {os.path.realpath(outcome.path) for outcome in outcomes if outcome.analysed}

    def lint_once(paths: set[str]) -> list[Outcome]:
        files: dict[str, None] = {}
        for path in sorted(paths):
            if os.path.realpath(path) not in real and not configuration.excludes(path, os.getcwd()):
                real.add(os.path.realpath(path))
                files[path] = None
        return lint_files(files, configuration, arguments.jobs, cache_dir=cache_folder(arguments))

    others = lint_once(affected | callers)
    others += lint_once({path for other in others if other.path in callers for path in other.affects})
    return [
        Outcome(other.path, findings, other.text)
        for other in others
        if (findings := tuple(finding for finding in other.findings if finding.party_paths & named))
    ]


def _callers(paths: list[str]) -> set[str]:
    """A helper that only starts or joins workers is no member of its callers' programs, and cannot tell."""
    survey, found = Survey(), set[str]()
    pending = [path for path in paths if survey.signs(path) and not survey.signs(path) & QUEUES]
    while pending:
        path = pending.pop()
        users = set(survey.importers.of(path, survey.importers.home(path))) - found
        found |= users
        pending += [user for user in users if user.endswith("__init__.py")]  # which may pass it on
    return set(filter(survey.signs, found))

"""`--write-baseline`: records a run's findings as accepted."""

from __future__ import annotations

import os
from collections.abc import Sequence

from qlint.filtering.accepted import match_baseline
from qlint.filtering.configuration import Configuration
from qlint.filtering.signatures import signatures
from qlint.linting.lint import Outcome
from qlint.project.baseline import identity, read_baseline, write_baseline


def record_baseline(
    path: str, outcomes: Sequence[Outcome], elsewhere: Sequence[Outcome], configuration: Configuration
) -> int:
    """Keep the entries for the files and rules that this run did not check. Return the new total."""
    # Reading it first also protects a file that is not a baseline. An empty one has nothing to lose.
    is_new = not os.path.exists(path) or (os.path.isfile(path) and not os.path.getsize(path))
    earlier = {} if is_new else read_baseline(path)
    baseline = {file: entries for file, entries in earlier.items() if os.path.exists(file)}
    names = {identity(file): file for file in baseline}
    for outcome in outcomes:
        if outcome.failure or not (outcome.findings or identity(outcome.path) in names):
            continue
        file = names.setdefault(identity(outcome.path), outcome.path)
        settings = configuration.settings(outcome.path)
        unchecked = [entry for entry in baseline.get(file, ()) if not settings.enables(entry.code)]
        baseline[file] = [*unchecked, *signatures(outcome.findings, outcome.text)]
    for outcome in elsewhere:  # only some of its findings are known, so it loses no entry
        file = names.setdefault(identity(outcome.path), outcome.path)
        new, _ = match_baseline(outcome.findings, outcome.text, baseline.get(file, ()))
        baseline[file] = [*baseline.get(file, ()), *signatures(new, outcome.text)]
    write_baseline(path, baseline)
    return sum(map(len, baseline.values()))

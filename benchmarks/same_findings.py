"""Checks that no shortcut changes a finding: python -m benchmarks.same_findings [FOLDER...]"""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator

from benchmarks.packages import PINS, unpack
from qlint.analysis.session import Session
from qlint.filtering.settings import Settings
from qlint.linting.lint import lint
from qlint.project.walk import python_files


def differences(folder: str) -> Iterator[str]:
    """Compare an ordinary pass with one in reverse, one without skipping, and each file linted alone."""
    paths = python_files(folder)
    session = Session()
    usual = {path: _report(session, path) for path in paths}
    selected = [path for path in paths if session.signs(path)]
    backwards, thorough = Session(), Session(skipping=False)
    passes = {
        "in reverse": ((path, backwards) for path in reversed(selected)),
        "alone": ((path, Session()) for path in selected),
        "without skipping": ((path, thorough) for path in paths),
    }
    for name, steps in passes.items():
        for path, other in steps:
            report = _report(other, path)
            yield from (f"{path}: only {name}: {line}" for line in sorted(report - usual[path]))
            yield from (f"{path}: not {name}: {line}" for line in sorted(usual[path] - report))


def _report(session: Session, path: str) -> set[str]:
    outcome = lint(session, path, Settings(min_level="note"))
    return {repr(entry) for entry in (*outcome.findings, outcome.failure) if entry}


def main(folders: list[str]) -> int:
    gc.set_threshold(300_000)
    count = 0
    for folder in folders or [str(unpack(name)) for name in PINS]:
        for difference in differences(folder):
            count += 1
            print(difference, flush=True)
    print(f"{count} differences")
    return int(count > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

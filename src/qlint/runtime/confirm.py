"""`qlint --confirm`: lints and runs the fixtures, and prints what happened."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from qlint.catalogue import UnknownRule, all_rules, fixtures_folder, resolve
from qlint.report.text import printable
from qlint.runtime.fixture import FixtureError, fixture_paths, read_fixture
from qlint.runtime.lint_check import check_lint
from qlint.runtime.run_check import check_run
from qlint.runtime.verdict import Verdict


def confirm(rule_names: Sequence[str]) -> int:
    """Prove the named rules, or all. Returns 0, 1 if a proof fails, or 2 if it cannot be tried."""
    try:
        codes = {code for name in rule_names for code in resolve(name)}
    except UnknownRule as error:
        print(f"qlint: {error}", file=sys.stderr)
        return 2
    programs = {rule: fixture_paths(rule) for rule in all_rules() if rule.code in codes or not rule_names}
    if not any(programs.values()):
        print(printable(f"qlint: no programs for these rules in {fixtures_folder()}"), file=sys.stderr)
        return 2

    results: Counter[str] = Counter()
    skipped: dict[str, list[str]] = {}  # by what they need
    for rule, paths in programs.items():
        if not paths:
            continue
        _show(f"{rule.code} {rule.name} (qlint --explain {rule.code})")
        for path in paths:
            verdict = _prove(path)
            results[verdict.result] += 1
            if verdict.result == "skipped":
                skipped.setdefault(verdict.details[-1], []).append(f"{rule.name}/{path.name}")
            _show(f"  {path.name}: {'FAILED' if verdict.result == 'failed' else verdict.result}")
            for detail in verdict.details:
                _show(f"    {detail}")
        _show("")
    for need, names in skipped.items():
        _show(f"Linted but not run, since each {need}:")
        for name in names:
            _show(f"  {name}")
    tally = ", ".join(f"{results[result]} {result}" for result in ("confirmed", "failed", "skipped"))
    _show(f"{tally}. The programs are in {fixtures_folder()}")
    return 1 if results["failed"] else 0


def _prove(path: Path) -> Verdict:
    try:
        fixture = read_fixture(path)
    except FixtureError as error:
        return Verdict("failed", (str(error),))
    linted, ran = check_lint(fixture), check_run(fixture)
    return Verdict("failed" if linted.result == "failed" else ran.result, linted.details + ran.details)


def _show(line: str) -> None:
    print(printable(line), flush=True)

"""Says of each finding whether it has a fix, and whether that is safe."""

from __future__ import annotations

from collections.abc import Sequence

from qlint.findings import Finding, Repair
from qlint.fixes import FIXABLE, plan
from qlint.linting.lint import is_notebook
from qlint.rules import Report


def with_fix(finding: Finding, reports: Sequence[Report]) -> Finding:
    """One place can be reported for several queues, callers and programs. A fix has to suit them all."""
    if finding.rule not in FIXABLE or finding.level == "note" or is_notebook(finding.span.path):
        return finding
    repairs: list[Repair] = []
    for report in reports:
        repair = plan(finding.rule, report.at, report.evidence)
        if repair is None or (repairs and repair.edits != repairs[0].edits):
            return finding
        repairs.append(repair)
    weakest = min(repairs, key=lambda repair: repair.is_safe)
    return finding._replace(fix="safe" if weakest.is_safe else "unsafe", repair=weakest)

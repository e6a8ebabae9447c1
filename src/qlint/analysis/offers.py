"""Says of each finding whether it has a fix, and whether that is safe."""

from __future__ import annotations

from collections.abc import Sequence

from qlint.findings import Finding, Repair
from qlint.fixes import FIXABLE, plan
from qlint.grade import is_safe_to_fix
from qlint.project.selection import is_notebook
from qlint.rules import Hazard


def with_fix(finding: Finding, hazards: Sequence[Hazard]) -> Finding:
    """One place can be reported for several queues, callers and programs. A fix has to suit them all."""
    if finding.rule not in FIXABLE or finding.level == "note" or is_notebook(finding.span.path):
        return finding
    repairs: list[Repair] = []
    for hazard in hazards:
        repair = plan(finding.rule, hazard.at, hazard.for_fix)
        if repair is None or (repairs and repair.edits != repairs[0].edits):
            return finding
        repairs.append(repair)
    gaps = (gap for hazard in hazards if hazard.queue for gap in hazard.queue.gaps)
    is_safe = is_safe_to_fix(all(repair.is_safe for repair in repairs), gaps)
    return finding._replace(fix="safe" if is_safe else "unsafe", repair=repairs[0]._replace(is_safe=is_safe))

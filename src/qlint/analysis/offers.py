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
    # QL201's safe fix can leave this note, so there has to be a way on from it.
    is_minor = finding.level == "note" and finding.rule != "worker-dies-on-error"
    if finding.rule not in FIXABLE or is_minor or is_notebook(finding.span.path):
        return finding
    repairs: list[Repair] = []
    for hazard in hazards:
        is_here = hazard.at.module.path == finding.span.path
        repair = plan(finding.rule, hazard.at, hazard.for_fix) if is_here else None
        if repair is None or (repairs and repair.edits != repairs[0].edits):
            return finding
        repairs.append(repair)
    gaps = (gap for hazard in hazards if hazard.queue for gap in hazard.queue.gaps)
    is_safe = is_safe_to_fix(all(repair.is_safe for repair in repairs), gaps)
    chosen = next((repair for repair in repairs if repair.is_partial), repairs[0])
    if not is_safe:
        chosen = chosen.whole or chosen._replace(is_safe=False)
    return finding._replace(fix="safe" if is_safe else "unsafe", repair=chosen)

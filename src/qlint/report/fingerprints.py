"""Identifiers by which a service follows a finding from one commit to the next."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from itertools import groupby

from qlint.filtering.signatures import essence, signatures
from qlint.report import Report
from qlint.report.text import display_path


def fingerprints(report: Report) -> list[str]:
    """One for each finding, all different, and none dependent on a line number."""
    seen: Counter[tuple[str, ...]] = Counter()
    result = []
    for path, findings in groupby(report.findings, lambda finding: finding.span.path):
        for code, scope, statement in signatures(list(findings), report.sources[path]):
            key = (display_path(path), code, scope, essence(statement))
            seen[key] += 1
            result.append(hashlib.sha256(json.dumps([*key, seen[key]]).encode()).hexdigest()[:32])
    return result

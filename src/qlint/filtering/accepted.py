"""Pairs a file's findings with its entries in the baseline."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from qlint.filtering.signatures import essence, signatures
from qlint.findings import Finding, Signature


def match_baseline(
    findings: Sequence[Finding], text: str, entries: Sequence[Signature]
) -> tuple[list[Finding], list[Signature]]:
    """The findings that no entry accepts, and the entries that accept no finding."""
    spare: defaultdict[tuple[str, str], list[Signature]] = defaultdict(list)
    for entry in entries:
        spare[entry.code, essence(entry.statement)].append(entry)

    def take_entry(signature: Signature, *, from_any_scope: bool) -> bool:
        alike = spare[signature.code, essence(signature.statement)]
        entry = next((entry for entry in alike if from_any_scope or entry.scope == signature.scope), None)
        if entry:
            alike.remove(entry)
        return entry is not None

    new = list(zip(findings, signatures(findings, text), strict=True))
    # A finding below the shown levels was never recorded, and must not use up the entry of one that was.
    new.sort(key=lambda pair: (-pair[0].gravity, pair[0].span))
    for from_any_scope in (False, True):  # the second round follows a function that was renamed
        new = [pair for pair in new if not take_entry(pair[1], from_any_scope=from_any_scope)]
    return [finding for finding, _ in new], [entry for alike in spare.values() for entry in alike]

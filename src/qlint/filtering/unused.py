"""QL001: a `# qlint: ignore` comment that hides nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from qlint.catalogue import UnknownRule, resolve
from qlint.filtering.settings import Settings
from qlint.filtering.suppression import Suppression
from qlint.findings import Finding, Span

_CODE, _RULE = "QL001", "unused-suppression"


def unused_suppressions(
    path: str, suppressions: Sequence[Suppression], findings: Sequence[Finding], settings: Settings
) -> Iterator[Finding]:
    if not settings.enables(_CODE):
        return
    for suppression in suppressions:
        may_serve_another_run = not all(map(settings.enables, suppression.prefixes))
        # A noqa comment may be meant for another tool.
        if suppression.is_noqa or may_serve_another_run or any(map(suppression.hides, findings)):
            continue
        comment, (start, end) = suppression.comment, suppression.extent
        span = Span(path, comment.line, comment.column + start, comment.line, comment.column + end)
        cause, cure = _diagnose(suppression)
        yield Finding(span, _CODE, _RULE, "note", f"this comment hides nothing: {cause}", cure)


def _diagnose(suppression: Suppression) -> tuple[str, str]:
    if not suppression.selectors:
        return "it names no rule", "name the rules in brackets, as in `ignore[QL401]`"
    try:
        for selector in suppression.selectors:
            resolve(selector)
    except UnknownRule as error:
        return str(error), "correct the rule, or remove the comment"
    return f"this {suppression.scope} has no {' or '.join(suppression.selectors)} finding", "remove it"

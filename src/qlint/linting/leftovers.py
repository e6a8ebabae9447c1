"""Reports what QL201's `finally` leaves. For a pool QL204 is only a note, and the run would look clean."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.util import decode_source

from qlint.filtering.filter import filter_findings
from qlint.filtering.settings import Settings
from qlint.findings import Finding, Span
from qlint.linting.lint import Outcome

_CODE = "QL204"
_ADVICE = "catch `Exception` inside the loop, record it, and carry on"


def left_by(fixed: Finding) -> Finding:
    """It is placed where the error is raised, and its one related place is the `get`."""
    site = fixed.related[0].span
    span = site if site.path == fixed.span.path else fixed.span
    return Finding(
        span,
        _CODE,
        "worker-dies-on-error",
        fixed.level,
        "`task_done()` is now in a `finally:`, but an exception here still ends the worker, "
        "and once none is left `join()` waits for ever",
        _ADVICE,
        related=tuple(step._replace(message="the item is taken here") for step in fixed.trace[:1]),
        blames_error=True,
    )


def with_leftovers(outcome: Outcome, content: bytes, left: Sequence[Finding], settings: Settings) -> Outcome:
    """Each takes the place of the rule's note on the same worker, and gives way to its warning."""
    told = {key for finding in outcome.findings if finding.level != "note" for key in _keys(finding)}
    notes = {key: f for f in (*outcome.hidden_notes, *outcome.findings) for key in _keys(f)}
    new: dict[Span, Finding] = {}
    replaced = set()
    for finding in (finding for finding in left if told.isdisjoint(_keys(finding))):
        if note := next((notes[key] for key in _keys(finding) if key in notes), None):
            replaced.add(note)
            hint = "; `--fix --unsafe-fixes --min-level note` does that" if note.fix else ""
            finding = note._replace(level=finding.level, message=finding.message, help=_ADVICE + hint)
        level = "warning" if settings.shows("warning") else finding.level
        new[finding.span] = finding._replace(level=level, fix=None, repair=None)
    if not new or outcome.failure:
        return outcome
    text = decode_source(content)
    shown = [
        f for f in filter_findings(outcome.path, text, [*new.values()], settings).shown if f.code == _CODE
    ]
    findings = [*(finding for finding in outcome.findings if finding not in replaced), *shown]
    return outcome._replace(
        findings=tuple(sorted(findings, key=lambda finding: (finding.span, finding.code))),
        text=text,
        hidden_notes=tuple(note for note in outcome.hidden_notes if note not in replaced),
    )


def _keys(finding: Finding) -> list[tuple[str, int]]:
    """The lines of the error and of the `get`, by either of which a worker's death is known."""
    spans = [finding.span, *(step.span for step in (finding.trace or finding.related)[:1])]
    return [(span.path, span.line) for span in spans if finding.code == _CODE]

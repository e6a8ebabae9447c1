"""Turns the outcome for a buffer into the protocol's diagnostics."""

from __future__ import annotations

import re
from collections.abc import Callable

from lsprotocol import types
from pygls.uris import from_fs_path
from pygls.workspace import Workspace

from qlint.findings import Finding, Span
from qlint.frontends.lsp.buffers import Buffer
from qlint.linting.lint import Failure, Outcome
from qlint.report.text import printable

_SOURCE = "qlint"
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}


def diagnostics_by_uri(
    outcome: Outcome, buffer: Buffer, workspace: Workspace, read_text: Callable[[str], str]
) -> dict[str, list[types.Diagnostic]]:
    def locate(span: Span) -> types.Location:
        if span.path == buffer.path:
            uri = buffer.uri_of(span.cell)
            text = workspace.get_text_document(uri).source
        else:
            uri, text = from_fs_path(span.path) or span.path, read_text(span.path)
        # Not pygls's own `lines`, which also end at a form feed and the like.
        lines = re.split(r"\r\n?|\n", text)
        # Our columns count code points. The editor's count UTF-16 units, unless it has asked for others.
        start, end = (
            workspace.position_codec.position_to_client_units(lines, types.Position(line - 1, column - 1))
            for line, column in ((span.line, span.column), (span.end_line, span.end_column))
        )
        return types.Location(uri, types.Range(start, end))

    found: dict[str, list[types.Diagnostic]] = {uri: [] for uri in buffer.uris}
    if outcome.failure and buffer.uris:
        found[buffer.uri_of(outcome.failure.cell)].append(_not_analysed(outcome.failure))
    # A notebook that is open as raw JSON has no place to show a cell's findings.
    for finding in (finding for finding in outcome.findings if buffer.is_notebook or not finding.span.cell):
        found[buffer.uri_of(finding.span.cell)].append(_diagnostic(finding, locate))
    return found


def _diagnostic(finding: Finding, locate: Callable[[Span], types.Location]) -> types.Diagnostic:
    rows = [finding.message, *([f"help: {finding.help}"] if finding.help else []), f"why: {finding.explain}"]
    return types.Diagnostic(
        range=locate(finding.span).range,
        message="\n".join(map(printable, rows)),
        severity=_SEVERITIES[finding.level],
        code=finding.code,
        source=_SOURCE,
        related_information=[
            types.DiagnosticRelatedInformation(locate(span), printable(message))
            for span, message in finding.parties
        ],
    )


def _not_analysed(failure: Failure) -> types.Diagnostic:
    start = types.Position((failure.line or 1) - 1, 0)
    return types.Diagnostic(
        range=types.Range(start, start),
        message=f"not analysed: {printable(failure.message)}",
        severity=types.DiagnosticSeverity.Information,  # code is half-typed much of the time
        source=_SOURCE,
    )

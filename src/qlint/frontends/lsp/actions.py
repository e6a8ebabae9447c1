"""Offers a buffer's fixes as code actions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from lsprotocol import types
from pygls.workspace import Workspace

from qlint.findings import Edit, Finding


def quick_fixes(
    flagged: Sequence[tuple[Finding, types.Diagnostic]], params: types.CodeActionParams, workspace: Workspace
) -> Iterator[types.CodeAction]:
    from qlint.fixes.applying import DamageError, check_edits

    uri, asked = params.text_document.uri, params.range
    source = workspace.get_text_document(uri).source
    for finding, diagnostic in flagged:
        first, marked = finding.repair, diagnostic.range
        if not first or marked.start.line > asked.end.line or asked.start.line > marked.end.line:
            continue
        for repair in filter(None, (first, first.whole)):
            with suppress(DamageError):
                check_edits(source, repair.edits)
                yield types.CodeAction(
                    title=f"qlint: {repair.title} ({finding.code}{'' if repair.is_safe else ', unsafe'})",
                    kind=types.CodeActionKind.QuickFix,
                    diagnostics=[diagnostic],
                    is_preferred=repair.is_safe,
                    edit=types.WorkspaceEdit({uri: [_text_edit(edit, source) for edit in repair.edits]}),
                )


def _text_edit(edit: Edit, source: str) -> types.TextEdit:
    line_end = next((end for end in ("\r\n", "\n", "\r") if end in source), "\n")
    text = "".join(line + line_end for line in edit.lines)
    # A position past the last line stands for the end of the text, which may lack a line end.
    if edit.start > source.count(line_end[-1]):
        text = line_end + text.removesuffix(line_end)
    return types.TextEdit(types.Range(types.Position(edit.start, 0), types.Position(edit.end, 0)), text)

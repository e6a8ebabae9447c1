"""Applies edits to open documents. Editors send ranges for a notebook's cells, whatever the server asks."""

from __future__ import annotations

import io

from lsprotocol import types
from pygls.workspace import Workspace


class Documents(Workspace):
    """pygls takes a range's text for the whole document, or else counts a form feed as a line end."""

    def __init__(self, plain: Workspace) -> None:
        folders = list(plain.folders.values())
        super().__init__(plain.root_uri, types.TextDocumentSyncKind.Full, folders, plain.position_encoding)

    def update_text_document(
        self, text_doc: types.VersionedTextDocumentIdentifier, change: types.TextDocumentContentChangeEvent
    ) -> None:
        if isinstance(change, types.TextDocumentContentChangePartial):
            text = self.get_text_document(text_doc.uri).source
            start, end = self._offset(text, change.range.start), self._offset(text, change.range.end)
            change = types.TextDocumentContentChangeWholeDocument(text[:start] + change.text + text[end:])
        super().update_text_document(text_doc, change)

    def _offset(self, text: str, position: types.Position) -> int:
        """A position past the end of a line, or of the text, stands for that end."""
        lines = io.StringIO(text, newline="").readlines()
        if position.line >= len(lines):
            return len(text)
        line, codec = lines[position.line].rstrip("\r\n"), self.position_codec
        within = types.Position(0, min(position.character, codec.client_num_units(line)))
        return (
            sum(map(len, lines[: position.line])) + codec.position_from_client_units([line], within).character
        )

"""What the editor has open: a text document, or a notebook with a document for each cell."""

from __future__ import annotations

import json
import os
from typing import NamedTuple

from lsprotocol import types
from pygls.uris import to_fs_path
from pygls.workspace import Workspace

from qlint.findings import Cell
from qlint.project.selection import NOTEBOOK_SUFFIX


class Buffer(NamedTuple):
    path: str
    content: str
    uris: list[str]  # of its own text document, or of its cells in order
    is_notebook: bool = False

    def uri_of(self, cell: Cell | None) -> str:
        return self.uris[cell.number - 1 if cell and self.is_notebook else 0]


def read_buffer(workspace: Workspace, uri: str) -> Buffer:
    path = to_fs_path(uri)
    notebook = workspace.get_notebook_document(notebook_uri=uri)
    if path is None:  # never saved, so it is taken to lie at the top of the workspace
        name = uri.replace("/", "_") + (NOTEBOOK_SUFFIX if notebook else "")
        path = os.path.join(workspace.root_path or "", name)
    path = os.path.abspath(path)
    if notebook is None:
        return Buffer(path, workspace.get_text_document(uri).source.removeprefix("\ufeff"), [uri])

    cells = [_stored_cell(workspace, cell) for cell in notebook.cells]
    return Buffer(path, json.dumps({"cells": cells}), [cell.document for cell in notebook.cells], True)


def _stored_cell(workspace: Workspace, cell: types.NotebookCell) -> dict[str, str]:
    document = workspace.get_text_document(cell.document)
    if cell.kind == types.NotebookCellKind.Code and document.language_id == "python":
        return {"cell_type": "code", "source": document.source}
    return {"cell_type": "raw"}

"""Keeps the diagnostics of each open buffer up to date.

Everything runs on the main thread: a session is not thread-safe, and analysis needs a full-sized stack.
"""

from __future__ import annotations

import asyncio
import os
import signal

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from qlint import __version__
from qlint.analysis.session import Session
from qlint.catalogue import page
from qlint.filtering.configuration import Configuration, Flags
from qlint.findings import Finding
from qlint.frontends.lsp.actions import quick_fixes
from qlint.frontends.lsp.buffers import Buffer, read_buffer
from qlint.frontends.lsp.diagnostics import diagnostics_by_uri
from qlint.frontends.lsp.documents import Documents
from qlint.linting.lint import Failure, Outcome
from qlint.linting.time_limit import OutOfTime, given_up, lint_in_time
from qlint.project.config import ConfigError
from qlint.report.text import display_path

# Edits that pile up during one analysis get one more, not one each.
_EDITED_DELAY = 0.01
# The other buffers may import the edited one. They wait for a pause in the typing.
_OTHERS_DELAY = 0.5
_SECONDS = 10  # for one buffer, while all the others wait

_PYTHON_CELLS = types.NotebookDocumentFilterWithCells(cells=[types.NotebookCellLanguage("python")])


class Server(LanguageServer):
    def __init__(self, flags: Flags) -> None:
        super().__init__(
            "qlint",
            __version__,
            text_document_sync_kind=types.TextDocumentSyncKind.Full,
            notebook_document_sync=types.NotebookDocumentSyncOptions([_PYTHON_CELLS], save=True),
        )
        self.was_shut_down = False
        self._flags = flags
        self._session = Session()
        self._configuration: Configuration | None = None
        self._timers: dict[str, asyncio.TimerHandle] = {}  # for each open buffer, its latest lint
        self._buffers: dict[str, Buffer] = {}  # as last linted
        self._findings: dict[str, tuple[Finding, ...]] = {}  # in the order of their diagnostics
        self._shown: dict[str, list[types.Diagnostic]] = {}
        self._too_slow: set[str] = set()  # paths that are not tried again at every key

    def begin(self) -> None:
        self.protocol._workspace = Documents(self.workspace)  # pygls has no setting for its class

    def edited(self, uri: str) -> None:
        for other in [*self._timers.keys() - {uri}]:
            self._schedule(other, _OTHERS_DELAY)
        self._schedule(uri, _EDITED_DELAY)

    def opened_or_saved(self, uri: str) -> None:
        self._session.refresh()
        self._configuration = None
        self._too_slow.discard(read_buffer(self.workspace, uri).path)
        self.edited(uri)

    def closed(self, uri: str) -> None:
        if timer := self._timers.pop(uri, None):
            timer.cancel()
        self._findings.pop(uri, None)
        if buffer := self._buffers.pop(uri, None):
            self._session.forget(buffer.path)
            self._clear(buffer.uris)
        for other in self._timers:
            self._schedule(other, _OTHERS_DELAY)

    def wind_down(self) -> None:
        self.was_shut_down = True
        for timer in self._timers.values():
            timer.cancel()

    def hover(self, uri: str, position: types.Position) -> types.Hover | None:
        under = [
            diagnostic
            for diagnostic in self._shown.get(uri, [])
            if diagnostic.code and diagnostic.range.start <= position <= diagnostic.range.end
        ]
        if not under:
            return None
        pages = "\n".join(page(code) for code in sorted({str(diagnostic.code) for diagnostic in under}))
        return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, pages), under[0].range)

    def code_actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        uri = params.text_document.uri
        if uri not in self._timers:  # a notebook's cell, or a document that is not open
            return []
        buffer = read_buffer(self.workspace, uri)
        if buffer != self._buffers.get(uri):  # edits for an older text would land in the wrong place
            self._publish(uri)
        flagged = zip(self._findings[uri], self._shown[uri], strict=False)
        return list(quick_fixes(list(flagged), params, self.workspace))

    def _schedule(self, uri: str, delay: float) -> None:
        if uri in self._timers:
            self._timers[uri].cancel()
        self._timers[uri] = asyncio.get_running_loop().call_later(delay, self._publish, uri)

    def _publish(self, uri: str) -> None:
        buffer = read_buffer(self.workspace, uri)
        if earlier := self._buffers.get(uri):
            self._clear([cell for cell in earlier.uris if cell not in buffer.uris])
        self._buffers[uri] = buffer
        outcome = self._lint(buffer)
        self._findings[uri] = outcome.findings
        found = diagnostics_by_uri(outcome, buffer, self.workspace, self._session.text)
        self._shown.update(found)
        for document, diagnostics in found.items():
            version = self.workspace.get_text_document(document).version
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(document, diagnostics, version)
            )

    def _lint(self, buffer: Buffer) -> Outcome:
        try:
            self._configuration = self._configuration or Configuration(self._flags)
            if self._configuration.excludes(buffer.path, self.workspace.root_path or os.getcwd()):
                return Outcome(buffer.path)
            settings = self._configuration.settings(buffer.path)
            seconds = self._configuration.config(os.path.dirname(buffer.path)).time_limit or _SECONDS
        except ConfigError as error:
            return Outcome(buffer.path, failure=Failure(f"{display_path(error.path)}: {error}"))
        if buffer.path not in self._too_slow:
            try:
                return lint_in_time(self._session, buffer.path, settings, buffer.content, seconds)
            except OutOfTime:
                self._too_slow.add(buffer.path)
                self._session = Session()
        for other in self._buffers.values():  # what imports them must still see their unsaved text
            if not other.is_notebook:
                self._session.substitute(other.path, other.content)
        return given_up(buffer.path, seconds)

    def _clear(self, uris: list[str]) -> None:
        for uri in uris:
            self._shown.pop(uri, None)
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))


def serve(flags: Flags) -> int:
    server = Server(flags)
    on = server.feature
    on(types.INITIALIZE)(lambda params: server.begin())
    on(types.TEXT_DOCUMENT_DID_OPEN)(lambda params: server.opened_or_saved(params.text_document.uri))
    on(types.TEXT_DOCUMENT_DID_SAVE)(lambda params: server.opened_or_saved(params.text_document.uri))
    on(types.TEXT_DOCUMENT_DID_CHANGE)(lambda params: server.edited(params.text_document.uri))
    on(types.TEXT_DOCUMENT_DID_CLOSE)(lambda params: server.closed(params.text_document.uri))
    on(types.NOTEBOOK_DOCUMENT_DID_OPEN)(lambda params: server.opened_or_saved(params.notebook_document.uri))
    on(types.NOTEBOOK_DOCUMENT_DID_SAVE)(lambda params: server.opened_or_saved(params.notebook_document.uri))
    on(types.NOTEBOOK_DOCUMENT_DID_CHANGE)(lambda params: server.edited(params.notebook_document.uri))
    on(types.NOTEBOOK_DOCUMENT_DID_CLOSE)(lambda params: server.closed(params.notebook_document.uri))
    on(types.TEXT_DOCUMENT_HOVER)(lambda params: server.hover(params.text_document.uri, params.position))
    quick_fix = types.CodeActionOptions([types.CodeActionKind.QuickFix])
    on(types.TEXT_DOCUMENT_CODE_ACTION, quick_fix)(lambda params: server.code_actions(params))
    on(types.SHUTDOWN)(lambda params: server.wind_down())
    # On a KeyboardInterrupt, pygls would go on waiting for its thread that reads standard input.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with open(1, "wb", closefd=False) as output:  # pygls closes what it is given
        server.start_io(stdout=output)
    return 0 if server.was_shut_down else 1  # as the protocol asks

"""`qlint --lsp`, driven by pygls's client over standard input and output."""

import asyncio
import sys
from collections import defaultdict
from itertools import count

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient

from qlint.catalogue import page


class Editor:
    """Each action returns the diagnostics that answer it."""

    def __init__(self, runner, folder, encoding, program=("-m", "qlint")):
        self.run, self.folder = runner.run, folder
        self.client = LanguageClient("editor", "1")
        self.versions = count(1)
        self.published = defaultdict(asyncio.Queue)
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self.published[params.uri].put_nowait(params)
        )
        self.run(self.client.start_io(sys.executable, *program, "--lsp", cwd=folder))
        general = types.GeneralClientCapabilities(position_encodings=[encoding])
        params = types.InitializeParams(types.ClientCapabilities(general=general), root_uri=folder.as_uri())
        self.run(self.client.initialize_async(params))
        self.client.initialized(types.InitializedParams())

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def wait_for(self, name, is_wanted):
        while not is_wanted(params := self.run(self.published[self.uri(name)].get())):
            pass
        return list(params.diagnostics)

    def open(self, name, text):
        item = types.TextDocumentItem(self.uri(name), "python", next(self.versions), text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return self.wait_for(name, lambda params: params.version == item.version)

    def edit(self, name, text):
        document = types.VersionedTextDocumentIdentifier(next(self.versions), self.uri(name))
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        return self.wait_for(name, lambda params: params.version == document.version)

    def hover(self, name, line, character):
        params = types.HoverParams(self.identifier(name), types.Position(line, character))
        return self.run(self.client.text_document_hover_async(params))

    def identifier(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    def quit(self):
        self.run(self.client.shutdown_async(None))
        self.client.exit(None)
        server = self.client._server
        errors = self.run(server.stderr.read())
        self.run(self.client.stop())
        return server.returncode, errors


@pytest.fixture
def editor(request, tmp_path):
    with asyncio.Runner() as runner:
        asyncio.set_event_loop(runner.get_loop())
        editor = Editor(runner, tmp_path, getattr(request, "param", "utf-16"))
        yield editor
        assert editor.quit() == (0, b"")


def codes(diagnostics):
    return [diagnostic.code for diagnostic in diagnostics]


def test_findings_follow_unsaved_text(editor, write, pool):
    write("a pöol.py", "x = 1\n")
    [diagnostic] = editor.open("a pöol.py", pool)
    assert (diagnostic.code, diagnostic.severity) == ("QL301", types.DiagnosticSeverity.Error)
    assert str(diagnostic.range) == "17:4-17:18"
    assert diagnostic.message.endswith("why: qlint --explain QL301")
    assert {other.location.uri for other in diagnostic.related_information} == {editor.uri("a pöol.py")}
    assert editor.edit("a pöol.py", pool.replace("range(4)", "range(1)")) == []


def test_the_steps_of_a_trace_are_numbered_places(editor, findings, write, pool):
    write("pool.py", pool)
    [finding], [diagnostic] = findings(), editor.open("pool.py", pool)
    steps = [
        (step["line"] - 1, step["column"] - 1, f"{number}. {step['message']}")
        for number, step in enumerate(finding["trace"], 1)
    ]
    shown = [
        (other.location.range.start.line, other.location.range.start.character, other.message)
        for other in diagnostic.related_information
    ]
    assert len(steps) > 1
    assert shown[: len(steps)] == steps


def test_a_buffer_that_was_never_saved(editor, pool):
    assert codes(editor.open("untitled:Untitled-1", pool)) == ["QL301"]


def test_closing_clears_the_findings(editor, pool):
    assert editor.open("pool.py", pool)
    editor.client.text_document_did_close(types.DidCloseTextDocumentParams(editor.identifier("pool.py")))
    assert editor.wait_for("pool.py", lambda params: params.version is None) == []


@pytest.mark.parametrize(
    ("editor", "column"), [("utf-16", 11), ("utf-8", 14), ("utf-32", 10)], indirect=["editor"]
)
def test_columns_are_in_the_editors_units(editor, pool, column):
    text = "\f# \u2028\n" + pool.replace("jobs.put", "'😀é'; jobs.put")
    [diagnostic] = editor.open("pool.py", text.replace("\n", "\r\n"))
    assert str(diagnostic.range) == f"18:{column}-18:{column + 14}"
    assert editor.hover("pool.py", 18, column).contents.value == page("QL301")
    assert editor.hover("pool.py", 18, column - 1) is None


def test_half_typed_code(editor, pool):
    editor.open("pool.py", "")
    messages = [
        diagnostic.message
        for end in range(0, len(pool), 7)
        for diagnostic in editor.edit("pool.py", pool[:end])
    ]
    assert any(message.startswith("not analysed: syntax error") for message in messages)
    assert not any("internal error" in message for message in messages)
    [refusal] = editor.edit("pool.py", pool.replace("None)", "(" * 20_000 + ")" * 20_001))
    assert refusal.message.startswith("not analysed: ")
    assert codes(editor.edit("pool.py", pool)) == ["QL301"]


def test_an_edit_reaches_the_buffers_that_import_it(editor, write, pool):
    worker, rest = pool.split("def main")
    write("worker.py", worker)
    main = "import queue\nimport threading\nfrom worker import work\ndef main" + rest
    write("main.py", main)
    [diagnostic] = editor.open("main.py", main)
    assert editor.uri("worker.py") in [other.location.uri for other in diagnostic.related_information]
    editor.open("worker.py", worker.replace("break", "jobs.put(None)\n            break"))
    assert editor.wait_for("main.py", lambda params: not params.diagnostics) == []


def test_the_configuration_is_honoured_and_read_again_on_save(editor, run_qlint, write, pool, inbox):
    write("old.py", pool)
    run_qlint("--write-baseline", "accepted.json")
    write(
        "pyproject.toml", "[tool.qlint]\nbaseline = 'accepted.json'\nexclude = ['vendor']\nignore = ['QL4']"
    )
    assert editor.open("old.py", pool) == editor.open("vendor/a.py", pool) == editor.open("b.py", inbox) == []

    write("pyproject.toml", "[tool.qlint]\nselekt = []\n")
    editor.client.text_document_did_save(types.DidSaveTextDocumentParams(editor.identifier("b.py")))
    [problem] = editor.wait_for("b.py", lambda params: params.diagnostics)
    assert "pyproject.toml: unknown key 'selekt'" in problem.message


def test_a_notebook(editor, pool):
    worker, rest = pool.split("def main")
    texts = {"cell:1": "%load_ext x\n" + worker, "cell:2": "def main" + rest}
    cells = [types.NotebookCell(types.NotebookCellKind.Code, uri) for uri in texts]
    notebook = types.NotebookDocument(editor.uri("study.ipynb"), "jupyter-notebook", 1, cells)
    items = [types.TextDocumentItem(uri, "python", 1, text) for uri, text in texts.items()]
    editor.client.notebook_document_did_open(types.DidOpenNotebookDocumentParams(notebook, items))
    [diagnostic] = editor.wait_for("cell:2", lambda params: params.version == 1)
    assert str(diagnostic.range) == "5:4-5:18"
    assert {other.location.uri for other in diagnostic.related_information} == {"cell:1", "cell:2"}


def test_the_server_leaves_when_the_editor_does(run_qlint):
    result = run_qlint("--lsp")
    assert (result.returncode, result.stdout, result.stderr) == (1, "", "")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_code_action_fixes_unsaved_text(line_end, editor, pool):
    def actions(line):
        place = types.Position(line, 0)
        params = types.CodeActionParams(
            editor.identifier("pool.py"), types.Range(place, place), types.CodeActionContext([])
        )
        return editor.run(editor.client.text_document_code_action_async(params))

    text = pool.replace("\n", line_end)
    editor.open("pool.py", text)
    assert not actions(0)
    [action] = actions(17)
    assert (action.title, action.is_preferred) == (
        "qlint: send one sentinel for each worker (QL301, unsafe)",
        False,
    )

    lines = text.splitlines(keepends=True)
    for edit in reversed(action.edit.changes[editor.uri("pool.py")]):
        lines[edit.range.start.line : edit.range.end.line] = [edit.new_text]
    assert "".join(lines) == text.replace("    jobs.put", f"    for _ in workers:{line_end}        jobs.put")
    assert editor.edit("pool.py", "".join(lines)) == []


def test_a_partial_fix_is_offered_beside_the_whole_cure(editor):
    text = (
        "import queue, threading\njobs = queue.Queue(9)\n"
        "def work():\n    while True:\n        path = jobs.get()\n        open(path).close()\n"
        "        jobs.task_done()\n"
        "threading.Thread(target=work, daemon=True).start()\njobs.put(input())\njobs.join()\n"
    )
    editor.open("pool.py", text)
    everywhere = types.Range(types.Position(0, 0), types.Position(10, 0))
    params = types.CodeActionParams(editor.identifier("pool.py"), everywhere, types.CodeActionContext([]))
    safe, whole = editor.run(editor.client.text_document_code_action_async(params))
    assert (safe.is_preferred, whole.is_preferred) == (True, False)
    assert any("except Exception" in edit.new_text for edit in whole.edit.changes[editor.uri("pool.py")])


@pytest.mark.parametrize(("editor", "width"), [("utf-16", 2), ("utf-8", 4)], indirect=["editor"])
def test_ranged_edits_to_a_cell(editor, pool, width):
    def edit(version, start, end, text):
        place = types.Range(types.Position(*start), types.Position(*end))
        content = types.NotebookDocumentCellContentChanges(
            types.VersionedTextDocumentIdentifier(version, "cell:1"),
            [types.TextDocumentContentChangePartial(place, text)],
        )
        change = types.NotebookDocumentChangeEvent(
            cells=types.NotebookDocumentCellChanges(text_content=[content])
        )
        document = types.VersionedNotebookDocumentIdentifier(version, notebook.uri)
        editor.client.notebook_document_did_change(types.DidChangeNotebookDocumentParams(document, change))
        return codes(editor.wait_for("cell:1", lambda params: params.version == version))

    text = "# \f\u2028\r\n" + pool.replace("range(4)", "range(1)").replace("\nmain()\n", "\n")
    text = text.replace("    workers = [", "    '😀'; workers = [")
    cells = [types.NotebookCell(types.NotebookCellKind.Code, "cell:1")]
    notebook = types.NotebookDocument(editor.uri("study.ipynb"), "jupyter-notebook", 1, cells)
    items = [types.TextDocumentItem("cell:1", "python", 1, text)]
    editor.client.notebook_document_did_open(types.DidOpenNotebookDocumentParams(notebook, items))
    column = text.split("\n")[15].index("1)") - 1 + width
    assert edit(2, (99, 0), (99, 0), "main()") == []
    assert edit(3, (15, column), (15, column + 1), "4") == ["QL301"]
    assert edit(4, (18, 18), (18, 999), "  # noqa") == []


def test_the_time_limit_costs_one_buffer_until_it_is_saved(tmp_path, write, pool):
    write("a/pyproject.toml", "[tool.qlint]\ntime-limit = 0.01\n")
    endless_server = (
        "import sys; from qlint.frontends.cli import main; from qlint.analysis.session import Session\n"
        "def analysis(self, path, text, *arguments, analysis=Session.analysis):\n"
        "    while 'slow' in text: pass\n"
        "    return analysis(self, path, text, *arguments)\n"
        "Session.analysis = analysis; sys.exit(main())"
    )
    with asyncio.Runner() as runner:
        asyncio.set_event_loop(runner.get_loop())
        editor = Editor(runner, tmp_path, "utf-16", ("-c", endless_server))
        [diagnostic] = editor.open("a/pool.py", pool + "# slow")
        assert diagnostic.message.startswith("not analysed: past the time limit")
        assert codes(editor.open("b.py", pool)) == ["QL301"]
        assert editor.edit("a/pool.py", pool) == [diagnostic]
        write("a/pyproject.toml", "[tool.qlint]\ntime-limit = 100\n")
        editor.client.text_document_did_save(types.DidSaveTextDocumentParams(editor.identifier("a/pool.py")))
        assert codes(editor.edit("a/pool.py", pool)) == ["QL301"]
        assert editor.quit() == (0, b"")

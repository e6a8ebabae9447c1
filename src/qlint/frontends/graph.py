"""`--graph`: draws the queues of the linted files, with their findings."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from qlint.analysis.diagram import Box, Diagram
from qlint.analysis.session import Session
from qlint.filtering.configuration import Configuration
from qlint.findings import AnalysisError
from qlint.linting.lint import Outcome
from qlint.project.notebook import read_notebook
from qlint.project.pasted import Unwrapped, read_snippet
from qlint.project.selection import is_notebook
from qlint.report.mermaid import render
from qlint.report.text import display_path, place, printable


def graph(
    outcomes: Sequence[Outcome],
    files: Mapping[str, bytes | None],
    configuration: Configuration,
    chosen: Sequence[str],
    problems: list[str],
) -> str | None:
    """None if a chosen queue is not there."""
    session, diagram = Session(), Diagram()
    unwrapped: dict[str, Unwrapped] = {}
    # Only what has come through a worker unharmed is parsed in this process.
    for path in sorted(outcome.path for outcome in outcomes if outcome.analysed and not outcome.failure):
        own_rows = configuration.settings(path).own_rows
        try:
            if (content := files[path]) is not None:
                session.substitute(path, content)
            code = (
                read_notebook(path, content).code if is_notebook(path) else read_snippet(session.text(path))
            )
            if code:
                unwrapped[path] = code
            session.analyse(path, code.text if code else content, own_rows)
            diagram.add_file(session, path, own_rows)
        except AnalysisError as error:
            problems.append(f"{place(path, line=error.line)}: {printable(str(error))}")
    for outcome in outcomes:
        code = unwrapped.get(outcome.path)
        diagram.mark(f._replace(span=code.as_analysed(f.span)) if code else f for f in outcome.findings)
    diagram.fold_strangers()

    queues = {key: box for key, box in diagram.boxes.items() if box.is_queue}
    for word in chosen:
        if not any(_is_called(box, word) for box in queues.values()):
            known = ", ".join(sorted({box.name for box in queues.values()})) or "none"
            problems.append(printable(f"--queue: no queue is called {word!r}; found: {known}"))
            return None
    if chosen:
        diagram.keep({key for key, box in queues.items() if any(_is_called(box, word) for word in chosen)})
    return render(diagram)


def _is_called(box: Box, word: str) -> bool:
    """By its name or its place, with or without the leading parts."""
    where = f"/{display_path(box.span.path)}:{box.span.line}"
    return f".{box.name}".endswith(f".{word}") or where.endswith("/" + word.removeprefix("./"))

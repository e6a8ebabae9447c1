"""`--graph`: draws the queues of the linted files, with their findings."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from qlint.analysis.diagram import Diagram
from qlint.analysis.session import Session
from qlint.filtering.configuration import Configuration
from qlint.findings import AnalysisError
from qlint.linting.lint import Outcome
from qlint.project.notebook import read_notebook
from qlint.project.selection import is_notebook
from qlint.report.mermaid import render
from qlint.report.text import place, printable


def graph(
    outcomes: Sequence[Outcome],
    files: Mapping[str, bytes | None],
    configuration: Configuration,
    problems: list[str],
) -> str:
    session, diagram = Session(), Diagram()
    # Only what has come through a worker unharmed is parsed in this process.
    for path in sorted(outcome.path for outcome in outcomes if outcome.analysed and not outcome.failure):
        own_rows = configuration.settings(path).own_rows
        try:
            content = read_notebook(path, files[path]).text if is_notebook(path) else files[path]
            session.analyse(path, content, own_rows)
            diagram.add_file(session, path, own_rows)
        except AnalysisError as error:
            problems.append(f"{place(path, line=error.line)}: {printable(str(error))}")
    diagram.mark(finding for outcome in outcomes for finding in outcome.findings)
    return render(diagram)

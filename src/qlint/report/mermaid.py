"""A diagram as a Mermaid flowchart."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

from qlint.analysis.diagram import Diagram
from qlint.findings import LEVELS, Finding
from qlint.report.text import display_path, printable

_LINKS = {"item": "-->", "sentinel": "-.->", "wait": "-.-o"}
_COLOURS = {"note": "#0969da", "warning": "#bf8700", "error": "#d1242f"}


def render(diagram: Diagram) -> str:
    rows, styles = [], []
    names = {key: f"n{number}" for number, key in enumerate(diagram.boxes, 1)}
    paths = _short_paths({box.span.path for box in diagram.boxes.values()})
    for key, box in diagram.boxes.items():
        place = paths[box.span.path] + (f":{box.span.line}" if box.span.line else "")
        label = _label([box.name, *box.details, place], box.findings)
        rows.append(f"{names[key]}[({label})]" if box.is_queue else f"{names[key]}({label})")
        styles += [f"style {names[key]} {_stroke(box.findings)}"] if box.findings else []
    for number, arrow in enumerate(diagram.arrows.values()):
        label = _label([arrow.label], arrow.findings)
        rows.append(f"{names[arrow.source]} {_LINKS[arrow.kind]}|{label}| {names[arrow.target]}")
        styles += [f"linkStyle {number} {_stroke(arrow.findings)}"] if arrow.findings else []
    return "flowchart LR\n" + "".join(f"    {row}\n" for row in [*rows, *styles] or ['n1("no queues")'])


def _short_paths(paths: set[str]) -> dict[str, str]:
    """Without the folders that they all share, which would only widen the boxes."""
    parts = {path: display_path(path).split("/") for path in paths}
    levels = zip(*(names[:-1] for names in parts.values()), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    return {path: "/".join(names[shared:]) for path, names in parts.items()}


def _label(lines: Sequence[str], findings: Sequence[Finding]) -> str:
    marks = dict.fromkeys(f"{finding.code} {finding.rule}" for finding in findings)
    return '"' + "<br>".join(_text(line) for line in [*lines, *marks]) + '"'


def _text(text: str) -> str:
    """Mermaid reads HTML, Markdown, formulas and its own directives in a label, but not in entities."""
    special = r"[^\w ,./]|(?<![^\W_])_|_(?![^\W_])|(?<=^\d)\.|(?<=www)\.|(?<=direction) "
    escaped = re.sub(special, lambda match: f"#{ord(match[0])};", printable(text))
    # These are plain where they stand, and keep the source readable.
    return re.sub(r"(?<=\w)#45;(?=\w)", "-", re.sub(r"#58;(?=\d+$| )", ":", escaped))


def _stroke(findings: Sequence[Finding]) -> str:
    level = max((finding.level for finding in findings), key=LEVELS.index)
    return f"stroke:{_COLOURS[level]},stroke-width:3px"

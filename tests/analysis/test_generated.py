"""Arbitrary programs go through the lowering and the model without an error."""

import ast
import random
from collections.abc import Iterator
from pathlib import Path

import pytest
from generated import program

from qlint.analysis.session import Session
from qlint.syntax import nodes
from qlint.syntax.module import Module


def calls_in(value: object) -> Iterator[nodes.Call]:
    if isinstance(value, nodes.Call):
        yield value
    if isinstance(value, nodes.Item):
        yield from calls_in([*value.code, getattr(value, "members", None)])
    elif isinstance(value, nodes.Node):
        slots = [slot for cls in type(value).__mro__[:-1] for slot in vars(cls)["__slots__"]]
        yield from calls_in([getattr(value, slot) for slot in slots])
    elif isinstance(value, list | tuple):
        for part in value:
            yield from calls_in(part)


@pytest.mark.parametrize("seed", range(40))
def test_calls_are_lowered_with_the_positions_that_python_gives_them(seed: int) -> None:
    text = program(random.Random(seed))
    lines = text.split("\n")
    module = Module("main.py", text)
    methods = [call.callee for call in calls_in(module.items) if isinstance(call.callee, nodes.Attribute)]
    expected = [
        (
            call.func.end_lineno,
            len(lines[call.func.end_lineno - 1].encode()[: call.func.end_col_offset].decode()) + 1,
        )
        for call in ast.walk(ast.parse(text))
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and call.func.end_lineno
    ]
    spans = [module.span(method) for method in methods]
    # What `raise` is chained from is not kept.
    assert {(span.end_line, span.end_column) for span in spans} <= set(expected)
    assert len(spans) >= len(expected) - sum(line.partition(" from ")[2].count("(") for line in lines) - 4


@pytest.mark.parametrize("seed", range(150))
def test_findings_lie_in_the_file_and_do_not_depend_on_parsing_it_in_parts(tmp_path: Path, seed: int) -> None:
    text = program(random.Random(seed))
    path = str(tmp_path / "main.py")
    findings = Session().analyse(path, text)
    assert findings is not None
    assert all(1 <= finding.span.line <= finding.span.end_line <= text.count("\n") for finding in findings)
    assert findings == Session(skipping=False).analyse(path, text)

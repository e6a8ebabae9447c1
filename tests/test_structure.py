"""Rules of the design that import-linter cannot hold."""

import ast
from pathlib import Path

import pytest

import qlint
from qlint.findings import LEVELS

SOURCE = Path(qlint.__file__).parent


def places(packages, is_wrong):
    paths = [path for package in packages for path in (SOURCE / package).rglob("*.py")]
    assert paths
    return [
        f"{path.relative_to(SOURCE)}:{node.lineno}"
        for path in paths
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if is_wrong(node)
    ]


def reads_source(node):
    is_text = isinstance(node, ast.Attribute) and node.attr in ("text", "code")
    return is_text and ast.unparse(node.value).endswith("module")


def names_a_level(node):
    if isinstance(node, ast.Constant):
        return node.value in LEVELS and node.value != "error"  # which is also a kind of object
    return isinstance(node, ast.alias) and node.name in ("Level", "LEVELS", "grade")


def passes_a_level(node):
    values = [*node.args, *(keyword.value for keyword in node.keywords)] if isinstance(node, ast.Call) else []
    return any(isinstance(value, ast.Constant) and value.value in LEVELS for value in values)


def test_no_stage_after_the_slice_reads_source_text():
    later = ["interpret", "model", "facts", "rules", "analysis", "linting", "caching", "batch", "frontends"]
    assert places(later, reads_source) == []


def test_no_rule_or_fact_names_a_level():
    assert places(["facts", "rules"], names_a_level) + places(["rules"], passes_a_level) == []


@pytest.mark.parametrize(
    ("is_wrong", "text"),
    [
        (reads_source, "op.module.text"),
        (reads_source, "module.code[:9]"),
        (names_a_level, "level = 'warning'"),
        (names_a_level, "from qlint.findings import Level"),
        (passes_a_level, "Hazard(at, level='error')"),
    ],
)
def test_the_checks_notice_a_breach(is_wrong, text):
    assert any(map(is_wrong, ast.walk(ast.parse(text))))

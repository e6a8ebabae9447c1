"""The text of each output format."""

import json
import os

import pytest

from qlint.findings import Finding, Related, Span
from qlint.report import FORMATS, Report, render


def report(source="import queue\n    jobs.put(None)\n", at=(2, 5, 2, 19), name="app/pool.py", text=""):
    path = os.path.abspath(name)
    related = (Related(Span(path, 1, 8, 1, 13), f"they start here{text}"),)
    finding = Finding(
        Span(path, *at), "QL301", "too-few-sentinels", "error", f"1 for 4{text}", f"send 4{text}", related
    )
    return Report([finding], {path: source})


def excerpt(source, at):
    return [row.partition("| ")[2] for row in render(report(source, at), "full").split("\n")[1:3]]


def test_full():
    assert render(report(), "full") == (
        "app/pool.py:2:5: QL301 error: 1 for 4\n"
        "    2 |     jobs.put(None)\n"
        "      |     ^^^^^^^^^^^^^^\n"
        "  app/pool.py:1:8: they start here\n"
        "  help: send 4\n"
        "  why: qlint --explain QL301\n"
    )


def test_concise():
    expected = "app/pool.py:2:5: QL301 error: 1 for 4 (why: qlint --explain QL301)\n"
    assert render(report(), "concise") == expected


def test_json():
    assert json.loads(render(report(), "json")) == [
        {
            "code": "QL301",
            "rule": "too-few-sentinels",
            "level": "error",
            "path": "app/pool.py",
            "line": 2,
            "column": 5,
            "end_line": 2,
            "end_column": 19,
            "message": "1 for 4",
            "help": "send 4",
            "explain": "qlint --explain QL301",
            "fix": None,
            "related": [{"path": "app/pool.py", "line": 1, "column": 8, "message": "they start here"}],
            "trace": [],
        }
    ]


@pytest.mark.parametrize(
    ("source", "at", "rows"),
    [
        ("\tput()", (1, 2, 1, 7), ["    put()", "    ^^^^^"]),
        ("名前 = 列.get()", (1, 6, 1, 13), ["名前 = 列.get()", "       ^^^^^^^^"]),
        ("x = put(\n    None)", (1, 5, 2, 10), ["x = put(", "    ^^^^"]),
        ("\f\nput()", (2, 1, 2, 6), ["put()", "^^^^^"]),
        ("'\a'; put()", (1, 6, 1, 11), [r"'\x07'; put()", "        ^^^^^"]),
    ],
    ids=["tab", "wide characters", "several lines", "form feed", "escape"],
)
def test_carets_stand_under_the_span(source, at, rows):
    assert excerpt(source, at) == rows


def test_a_very_long_line_is_shortened_around_the_span():
    line, carets = excerpt("x;" * 5000 + "put()" + ";x" * 5000, (1, 10001, 1, 10006))
    assert len(line) < 300
    assert line.index("put()") == carets.index("^^^^^")


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize("character", ["\x1b", "\r", "\n", "\x7f", "\x9b", "\u2028", "\u202e", "\udcff"])
def test_control_characters_are_escaped(format_name, character):
    source = f"import queue\n    jobs.put(None)  # {character}\n"
    output = render(report(source, name=f"app/pool{character}.py", text=character), format_name)
    assert output.replace("\n", "").isprintable()
    assert output.count("\n") == render(report(), format_name).count("\n")

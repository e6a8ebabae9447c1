"""Which of the analysis's findings are reported: selection, precedence, comments and level."""

from types import SimpleNamespace

import pytest

from qlint.filtering.settings import Settings
from qlint.findings import Finding, Span
from qlint.linting.lint import lint

PATH = "/project/pool.py"


def finding(code="QL301", level="error", line=1, statement=None, causes=()):
    span = Span(PATH, line, 1, line, 2)
    return Finding(span, code, "rule", level, "", "", statement=statement or (line, line), causes=causes)


def reported(text, *findings, **settings):
    session = SimpleNamespace(analysis=lambda *arguments: (list(findings), (), []), text=lambda path: text)
    settings["ignore"] = {"QL001", *settings.get("ignore", ())}
    outcome = lint(session, PATH, Settings(**settings))
    assert outcome.failure is None
    return [finding.code for finding in outcome.findings]


@pytest.mark.parametrize(
    "comment",
    [
        "# qlint: ignore[QL301]",
        "#qlint:ignore[ql301]",
        "# qlint: ignore[too-few-sentinels] the others are daemons [really]",
        "# qlint: ignore[QL101, QL301]",
        "# qlint: ignore[from-the-future,QL3]",
        "# type: ignore  # qlint: ignore[QL301]",
        "# qlint: ignore[QL101]  # qlint: ignore[QL301]",
        "# noqa",
        "# NOQA:QL301",
        "# noqa: E501, QL301 a reason",
        "# noqa: QL3",
    ],
)
def test_comment_hides(comment):
    assert reported(f"put()  {comment}\n", finding()) == []


@pytest.mark.parametrize(
    "text",
    [
        "put()  # qlint: ignore[QL101] not QL301",
        "put()  # qlint: ignore[too-few-sentinals]",
        "put()  # qlint: ignore[]",
        "put()  # qlint: ignore",
        "put()  # noqa: E501",
        "put()  #noqa",
        "put('# qlint: ignore[QL301]')",
        "put()\n'''\n# qlint: ignore-file[QL301]\n'''",
        "put()\n# qlint: ignore[QL301]",
        "put()\n# qlint: ignore-file[QL101]",
    ],
)
def test_comment_does_not_hide(text):
    assert reported(text, finding()) == ["QL301"]


@pytest.mark.parametrize(
    ("comment", "covering_lines"),
    [
        ("# qlint: ignore[QL301]", [2, 3, 4, 5]),
        ("# qlint: ignore-file[QL301]", [1, 2, 3, 4, 5, 6]),
        ("# noqa", [4]),
    ],
)
def test_where_a_comment_can_stand(comment, covering_lines):
    lines = ["", "", "log(", "    put(),", ")", "after()"]

    def hides_from(number):
        text = "\n".join(line + comment * (at == number) for at, line in enumerate(lines, 1))
        return not reported(text, finding(line=4, statement=(3, 5)))

    assert [number for number in range(1, 7) if hides_from(number)] == covering_lines


def test_a_comment_after_one_statement_does_not_cover_the_next():
    assert reported("put()  # qlint: ignore[QL301]\nput()\n", finding(line=2)) == ["QL301"]


@pytest.mark.parametrize("text", ["put() \\\n    or 1  # noqa\n", "put('''\n''')  # noqa\n"])
def test_noqa_covers_the_lines_tied_to_its_own(text):
    assert reported(text, finding()) == []


def test_noqa_can_be_left_to_the_host():
    text = "put()  # noqa\nget()  # qlint: ignore[QL101]\n"
    assert reported(text, finding(), finding("QL101", line=2), honour_noqa=False) == ["QL301"]


def test_comments_before_text_that_does_not_tokenize_still_count():
    assert reported("put()  # qlint: ignore[QL301]\n'''", finding()) == []


@pytest.mark.parametrize(
    ("settings", "codes"),
    [
        ({"min_level": "note"}, ["QL501", "QL401", "QL301"]),
        ({}, ["QL401", "QL301"]),
        ({"min_level": "error"}, ["QL301"]),
    ],
)
def test_findings_are_filtered_by_level_and_sorted_by_line(settings, codes):
    findings = finding(line=3), finding("QL501", "note", line=1), finding("QL401", "warning", line=2)
    assert reported("", *findings, **settings) == codes


def test_precedence_comes_after_selection_and_before_comments():
    pair = finding("QL201", causes=("one get",)), finding("QL202", line=2, causes=("one get",))
    assert reported("", *pair) == ["QL201"]
    assert reported("", *pair, ignore={"QL201"}) == ["QL202"]
    assert reported("task_done()  # qlint: ignore[QL201]\n", *pair) == []


def test_a_warning_does_not_take_the_place_of_an_error():
    warning = finding("QL201", "warning", causes=("one get",))
    assert reported("", warning, finding("QL202", line=2, causes=("one get",))) == ["QL201", "QL202"]


def raising(error):
    def analysis(*arguments):
        raise error

    return SimpleNamespace(analysis=analysis)


def test_a_parser_panic_is_a_failure_of_that_file():
    class PanicException(BaseException):
        pass

    outcome = lint(raising(PanicException("no memory")), PATH, Settings())
    assert outcome.failure.message == "internal error in qlint: PanicException: no memory"


def test_an_interruption_is_not_swallowed():
    with pytest.raises(KeyboardInterrupt):
        lint(raising(KeyboardInterrupt()), PATH, Settings())


@pytest.mark.parametrize(
    ("line", "is_hidden"),
    [
        ("# flake8: noqa", True),
        ("  # FLAKE8=NOQA", True),
        ("# flake8: noqa: E501, QL3", True),
        ("# flake8: noqa: E501", False),
        ("x = 1  # flake8: noqa", False),
        ("x = '# flake8: noqa'", False),
    ],
)
def test_noqa_for_a_whole_file(flagged, write, pool, line, is_hidden):
    write("pool.py", f"{pool}{line}\n")
    assert flagged("--min-level", "note") == ([] if is_hidden else ["pool.py"])

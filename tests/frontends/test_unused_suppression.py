"""QL001."""

import pytest

NOTES = ("--min-level", "note")


@pytest.fixture
def comment_on_the_sentinel(write, pool):
    return lambda comment: write("pool.py", pool.replace("put(None)", f"put(None)  {comment}"))


def test_a_comment_in_a_file_with_no_concurrency_code(findings, write):
    write("a.py", "é = 1  # type: int  # qlint: ignore[QL401] a reason\n")
    assert findings() == []
    [finding] = findings(*NOTES)
    assert (finding["code"], finding["rule"], finding["level"]) == ("QL001", "unused-suppression", "note")
    assert (finding["line"], finding["column"], finding["end_column"]) == (1, 21, 43)


@pytest.mark.parametrize(
    ("comment", "cause"),
    [
        ("# qlint: ignore[QL101]", "this statement has no QL101 finding"),
        ("# qlint: ignore-file[QL101]", "this file has no QL101 finding"),
        ("# qlint: ignore[too-few-sentinals]", "did you mean QL301"),
        ("# qlint: ignore", "names no rule"),
    ],
)
def test_a_comment_that_misses(findings, comment_on_the_sentinel, comment, cause):
    comment_on_the_sentinel(comment)
    missed, unused = findings(*NOTES)
    assert (missed["code"], unused["code"]) == ("QL301", "QL001")
    assert cause in unused["message"]


@pytest.mark.parametrize(
    ("comment", "flags"),
    [
        ("# qlint: ignore[QL301]", ""),
        ("# qlint: ignore[QL101, QL301]", ""),
        ("# qlint: ignore-file[QL3]", ""),
        ("# qlint: ignore[QL301]", "--ignore QL301"),
        ("# qlint: ignore[QL301]", "--select QL001"),
        ("# qlint: ignore[QL101]", "--ignore QL001"),
        ("# qlint: ignore[QL101, QL001]", ""),
        ("# qlint: ignore[QL101]  # noqa: QL001", ""),
        ("# qlint: ignore[QL301]  # noqa", ""),
        ("# noqa: QL101", ""),
        ("; '# qlint: ignore[QL101]'", ""),
    ],
)
def test_quiet(findings, comment_on_the_sentinel, comment, flags):
    comment_on_the_sentinel(comment)
    assert "QL001" not in [finding["code"] for finding in findings(*NOTES, *flags.split())]


def test_a_file_that_cannot_be_analysed_has_no_unused_comments(run_qlint, comment_on_the_sentinel):
    comment_on_the_sentinel("= = 1  # qlint: ignore[QL101]")
    result = run_qlint(*NOTES)
    assert (result.returncode, result.stdout) == (2, "")

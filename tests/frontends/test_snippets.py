"""Code that is pasted with its indentation or its prompts."""

import textwrap

import pytest


@pytest.mark.parametrize("margin", ["    ", "\t", ">>> ", "  >>> "])
@pytest.mark.parametrize("path", ["-", "snippet.py"])
def test_findings_keep_their_columns(findings, write, pool, margin, path):
    text = "# pasted\n" + textwrap.indent(pool, margin)
    write("snippet.py", text)
    for _ in ("cold", "cached"):
        [finding] = findings(path, stdin=text)
        assert (finding["line"], finding["column"], finding["fix"]) == (19, 5 + len(margin), None)


def test_excerpt_graph_and_baseline(run_qlint, findings, write, pool):
    write("snippet.py", textwrap.indent(pool, "  "))
    assert "|       jobs.put(None)\n      |       ^^^^^^^^^^^^^^\n" in run_qlint().stdout
    assert "None<br>QL301" in run_qlint("--graph").stdout
    run_qlint("--write-baseline", "accepted.json")
    assert findings("--baseline", "accepted.json") == []


def test_what_the_interpreter_printed_is_passed_over(findings, pool):
    session = textwrap.indent(pool, ">>> ") + "<Thread(Thread-1, started)>\n"
    assert len(findings("-", stdin=session)) == 1


def test_syntax_errors_stay(run_qlint, pool):
    assert "syntax error" in run_qlint("-", stdin=" " + pool).stderr
    broken = textwrap.indent(pool.replace("put(None)", "put(None) = = 1"), "    ")
    assert "<stdin>:18: syntax error" in run_qlint("-", stdin=broken).stderr

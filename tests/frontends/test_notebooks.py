"""Jupyter notebooks."""

import json
import textwrap

import pytest


@pytest.fixture
def cells(pool):
    """Prose, the imports, the worker, and the rest, whose line 6 has the finding."""
    imports, worker, rest = pool.split("\n\n\n", 2)
    return [("markdown", "# Title\nNot (Python"), imports, worker, rest]


def places(findings):
    return [(finding["cell"], finding["line"], finding["column"]) for finding in findings]


def test_cells_are_one_module_and_findings_name_theirs(run_qlint, findings, write, notebook, cells):
    write("study.ipynb", notebook(*cells))
    write(".ipynb_checkpoints/study.ipynb", notebook(*cells))
    [finding] = findings()
    assert places([finding]) == [(4, 6, 5)]
    assert {other["cell"] for other in finding["related"]} == {3, 4}
    headline, excerpt = run_qlint().stdout.splitlines()[:2]
    assert headline.startswith("study.ipynb:cell 4:6:5: QL301 error: ")
    assert excerpt == "    6 |     jobs.put(None)"


@pytest.mark.parametrize("format_name", ["sarif", "github", "gitlab"])
def test_services_are_told_the_cell(run_qlint, write, notebook, cells, format_name):
    write("study.ipynb", notebook(*cells))
    assert "cell 4" in run_qlint("--format", format_name).stdout


@pytest.mark.parametrize(
    "lines",
    [
        "%matplotlib inline",
        "!echo it's (open",
        "!pip install \\\n    queue-lint",
        "pip install numpy",
        "%%time",
        "files = !ls",
        "a, b = %time f()",
        "queue.Queue?\n??queue",
        "if True:\n    !ls\n    %cd ..",
        "x = (1\n     % 2\n     != 3)",
        "x = 1 \\\n    % 2",
        "x = '''\n!not a shell line'''",
        "await ready()",
        "matplotlib inline\nload_ext autoreload\nrun setup.py --fast\ncd ..\nrm -rf old/*.txt",
        "%time\n%time not ( python",
        ",print a b",
        "time = 1\nrun (1,\n 2)",
    ],
)
def test_ipython_lines_are_passed_over(findings, write, notebook, cells, lines):
    write("study.ipynb", notebook(*cells[:3], f"{lines}\n{cells[3]}"))
    assert places(findings()) == [(4, 7 + lines.count("\n"), 5)]


def test_a_cell_in_another_language_is_passed_over(findings, write, notebook, cells):
    write("study.ipynb", notebook("%%bash\nfor f in *; do (", ("raw", "queue.Queue("), "", *cells))
    assert places(findings()) == [(7, 6, 5)]


def test_a_notebook_in_another_language_is_passed_over(findings, write, notebook, pool):
    write("study.ipynb", notebook(pool + "x <- (", language="R"))
    write("empty.ipynb")
    assert findings() == []


def test_source_as_one_string_on_standard_input(findings, pool):
    document = json.dumps({"cells": [{"cell_type": "code", "source": pool.replace("\n", "\r\n")}]})
    assert places(findings("--stdin-filename", "study.ipynb", stdin=document)) == [(1, 18, 5)]


def test_the_suffix_may_be_in_capitals(findings, write, notebook, cells):
    write("STUDY.IPYNB", notebook(*cells))
    assert places(findings()) == [(4, 6, 5)]


def test_suppression(findings, write, notebook, pool):
    write("study.ipynb", notebook("x = 1", pool.replace("put(None)", "put(None)  # qlint: ignore[QL301]")))
    assert findings() == []


def test_a_syntax_error_names_its_cell(run_qlint, write, notebook, pool):
    write("study.ipynb", notebook("x = 1", pool.replace("put(None)", "put(None) = = 1")))
    assert run_qlint().stderr.startswith("qlint: study.ipynb:cell 2:18: syntax error")


@pytest.mark.parametrize("content", ["{", "[]", '{"worksheets": []}', '{"cells": [1]}', b"\xff\xfe\xff"])
def test_a_damaged_notebook_is_one_line(run_qlint, write, content):
    write("study.ipynb", content)
    result = run_qlint()
    assert result.stderr.startswith("qlint: study.ipynb: not a valid notebook: ")
    assert (result.returncode, result.stderr.count("\n")) == (2, 2)


@pytest.mark.parametrize("magic", ["%time ", "time ", "%timeit -n 1 -r1 ", "%prun -q ", "sent = %time "])
def test_a_timed_statement_is_read(findings, write, notebook, pool, magic):
    write("study.ipynb", notebook(pool.replace("jobs.put", magic + "jobs.put")))
    assert places(findings()) == [(1, 18, 5 + len(magic))]


@pytest.mark.parametrize(
    ("first", "rest"), [("  ", "  "), ("\t", "\t"), (">>> ", "... "), ("In [1]: ", "   ...: ")]
)
def test_indentation_and_prompts(findings, run_qlint, write, notebook, cells, first, rest):
    write("study.ipynb", notebook(*cells[:3], first + textwrap.indent(cells[3], rest).removeprefix(rest)))
    assert places(findings()) == [(4, 6, 5 + len(rest))]
    assert "None<br>QL301" in run_qlint("--graph").stdout
    run_qlint("--write-baseline", "accepted.json")
    assert findings("--baseline", "accepted.json") == []


def test_an_extensions_magic_alone_in_a_cell(findings, write, notebook, cells):
    write("study.ipynb", notebook(*cells, "tensorboard --logdir jobs (old"))
    assert places(findings()) == [(4, 6, 5)]

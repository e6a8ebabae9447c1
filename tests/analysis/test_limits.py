"""Valid code is analysed however long its chains are, and what would crash the parser is refused by name."""

import subprocess
import sys
from pathlib import Path

import pytest
from linting import lint_text, verdicts

from qlint.findings import AnalysisError
from qlint.interpret import flow

DRAIN = "def drain(q, n):\n{}\n    while not q.empty():\n        q.get()\n"
VALID = {
    "elifs": "    if n == 0:\n        pass\n"
    + "".join(f"    elif n == {i}:\n        n = {i}\n" for i in range(1000)),
    "terms": "    n = " + " + ".join(["n"] * 1000),
    "conditions": "    if " + " or ".join(f"n == {i}" for i in range(1000)) + ":\n        n = 0",
    "calls": "    n" + ".next()" * 500,
    "brackets": "    n = " + "(" * 90 + "n" + ")" * 90,
    "table": "    n = [" + "(1, -2, n.x), " * 5000 + "]",
}
HOSTILE = {
    "brackets": ("    n = " + "[" * 5000 + "]" * 5000, "brackets are nested"),
    "unclosed": ("    n = " + "(" * 5000, "brackets are nested"),
    "operators": ("    n = " + "+".join(["n"] * 20_000), "are chained"),
    "negations": ("    n = " + "not " * 20_000 + "n", "are chained"),
    "attributes": ("    n" + ".n" * 20_000, "are chained"),
    "lambdas": ("    n = " + "lambda: " * 20_000 + "n", "are chained"),
    "elifs": ("    if n: pass\n" + "    elif n: pass\n" * 20_000, "are chained"),
    "blocks": (
        "".join(f"    {' ' * depth}if n:\n" for depth in range(3000)) + " " * 3010 + "pass",
        "blocks are nested",
    ),
    "f-string": ("    n = f'{" + "[" * 5000 + "]" * 5000 + "}'", "brackets are nested"),
    "size": ("    n = 1\n" * 600_000, "larger than"),
}


@pytest.mark.parametrize("name", VALID)
def test_long_chains_are_analysed(tmp_path: Path, name: str) -> None:
    assert verdicts(lint_text(tmp_path, DRAIN.format(VALID[name]))) == ["QL101 warning"]


@pytest.mark.parametrize("name", HOSTILE)
def test_input_past_a_limit_is_refused_before_it_reaches_the_parser(tmp_path: Path, name: str) -> None:
    body, reason = HOSTILE[name]
    path = tmp_path / "main.py"
    path.write_text(DRAIN.format(body))
    # In a process of its own and without workers, as flake8 and the editor call it.
    script = "import sys; from qlint.analysis.session import Session; Session().analyse(sys.argv[1])"
    done = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert done.returncode == 1
    assert "past a limit" in done.stderr.splitlines()[-1] and reason in done.stderr.splitlines()[-1]


def test_an_analysis_that_meets_its_budget_does_not_pass_as_clean(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(flow, "MAX_EVENTS", 10)
    with pytest.raises(AnalysisError, match="past a limit: the analysis needs more than"):
        lint_text(tmp_path, DRAIN.format("    n = print(n)\n" * 20))


def test_a_syntax_error_in_code_that_is_analysed_names_its_line(tmp_path: Path) -> None:
    with pytest.raises(AnalysisError, match="syntax error") as raised:
        lint_text(tmp_path, "import queue\n\ndef f(q):\n    q.task_done()\n    print 'done'\n    return\n")
    assert raised.value.line == 5


def test_code_that_the_parser_fails_on_is_refused_with_the_cause(tmp_path: Path) -> None:
    with pytest.raises(AnalysisError, match=r"libcst cannot read this code.*or\(lambda"):
        lint_text(tmp_path, DRAIN.format("    n = n or(lambda: 1)"))

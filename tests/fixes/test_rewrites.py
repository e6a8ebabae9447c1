"""What each fix makes of code of different shapes, and the traps in which it does nothing.

In a sample, a line that starts with `-` is there only before the fix, and one with `+` only after it.
A sample that is called `whole` has a safe fix, and shows the unsafe one that goes further.
"""

import re
from pathlib import Path

import pytest

from qlint.analysis.session import Session
from qlint.filtering.settings import Settings
from qlint.linting.lint import lint
from qlint.linting.repair import repair

WORKERS = """
import queue
import threading

jobs = queue.Queue(maxsize=9)
{}
for _ in range(2):
    threading.Thread(target=work, daemon=True).start()
for job in [*load(), None]:
    jobs.put(job)
jobs.put(None)
jobs.join()
"""


def samples():
    text = Path(__file__).with_name("rewrites.txt").read_text(encoding="utf-8")
    for code, safety, title, body in re.findall(r"(?ms)^=== (\w+) (\w+): ([^\n]+)\n(.*?)(?=^===|\Z)", text):
        body = body.rstrip() + "\n"
        before, after = (
            re.sub(r"(?m)^[-+ ]", "", re.sub(rf"(?m)^\{dropped}.*\n", "", body)) for dropped in "+-"
        )
        if "def work()" in body:
            before, after = WORKERS.format(before), WORKERS.format(after)
            if "logging.getLogger(__name__)" in body:
                after = after.replace("import queue", "import logging\nimport queue")
        yield pytest.param(code, None if safety == "none" else safety, before, after, id=f"{code} {title}")


@pytest.mark.parametrize(("code", "safety", "before", "after"), list(samples()))
def test_rewrite(code, safety, before, after, write):
    path, settings = str(write("program.py", before)), Settings(select=frozenset({code}))
    outcome = lint(Session(), path, settings)
    assert outcome.failure is None
    assert outcome.findings
    assert {finding.fix for finding in outcome.findings} | {None} == {
        "safe" if safety == "whole" else safety,
        None,
    }

    result = repair(Session(), path, before.encode(), settings, allows_unsafe=safety != "safe")
    assert (result.content.decode(), result.refusals) == (after, [])
    assert repair(Session(), path, result.content, settings, allows_unsafe=safety != "safe").fixed == 0

"""Each fix, applied to the broken fixtures: the program is run, and its symptom is gone."""

import subprocess
import sys

import pytest

from qlint.catalogue import fixtures_folder
from qlint.fixes import FIXABLE
from qlint.runtime.fixture import Fixture
from qlint.runtime.run_check import check_run

WITHOUT_A_FIX = {
    "empty-then-get/broken_processes",
    "priority-without-tie-breaker/broken_bare_item",
    "priority-without-tie-breaker/broken_tasks",
    "wait-outside-loop/broken_missed_notify",
}
UNSAFE = (
    "too-few-sentinels/",
    "wait-outside-loop/",
    "unawaited-queue-call/broken_get",
    "unawaited-queue-call/broken_join",
)
BROKEN = sorted(
    f"{rule}/{path.stem}" for rule in FIXABLE for path in (fixtures_folder() / rule).glob("broken_*.py")
)


@pytest.mark.parametrize("name", [name for name in BROKEN if name not in WITHOUT_A_FIX])
def test_the_symptom_is_gone(name, write, run_qlint, findings):
    rule = name.partition("/")[0]
    path = write("program.py", (fixtures_folder() / f"{name}.py").read_bytes())
    [finding] = findings("--select", rule)
    assert finding["fix"] == ("unsafe" if name.startswith(UNSAFE) else "safe")

    assert "Fixed 1 finding in 1 file." in run_qlint("--fix", "--unsafe-fixes").stderr
    fixed = path.read_bytes()
    assert findings("--fix", "--unsafe-fixes", "--select", rule) == []
    assert path.read_bytes() == fixed

    if finding["code"] == "QL201":
        # The fix keeps the count right, and the bad item still raises. Whether a daemon gets to say so
        # before the program ends is a matter of luck, so it is kept quiet, and only the result counts.
        path.write_bytes(b"import threading; threading.excepthook = id\n" + fixed)
        assert subprocess.run([sys.executable, path], capture_output=True, timeout=30).returncode == 0
    else:
        verdict = check_run(Fixture(path))
        assert verdict.result == "confirmed", "\n".join(verdict.details)


@pytest.mark.parametrize("name", sorted(WITHOUT_A_FIX))
def test_the_other_fixtures_are_left_alone(name, write, findings):
    broken = (fixtures_folder() / f"{name}.py").read_bytes()
    path = write("program.py", broken)
    assert {finding["fix"] for finding in findings("--fix", "--unsafe-fixes")} == {None}
    assert path.read_bytes() == broken


def test_the_next_finding_tells_of_a_lone_worker_that_still_dies(write, findings):
    broken = (fixtures_folder() / "task-done-outside-finally/broken_threads.py").read_text()
    write("program.py", broken.replace("range(2)", "range(1)"))
    assert [finding["code"] for finding in findings()] == ["QL201"]
    assert [finding["code"] for finding in findings("--fix")] == ["QL204"]

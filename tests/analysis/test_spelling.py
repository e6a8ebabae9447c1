"""What a fixture is found to do must not depend on how it is spelled."""

import ast
import random
from pathlib import Path

import pytest
from linting import lint_files, lint_text
from rewrites import REWRITES, Rewrite

from qlint.catalogue import fixtures_folder
from qlint.findings import Finding

FIXTURES = sorted(path for rule in Path(fixtures_folder()).iterdir() for path in rule.glob("*.py"))
SEEDS = (1, 2)
# A hazard with no queue in it is seen only where one file both starts the workers and names what they share.
KNOWN_MISSES = {
    ("move_to_another_module", "lock-self-deadlock/broken_callback.py"),
    ("move_to_another_module", "lock-self-deadlock/broken_method.py"),
    ("move_to_another_module", "pool-starvation/broken_fan_out.py"),
    ("move_to_another_module", "pool-starvation/broken_nested.py"),
    ("move_to_another_module", "pool-starvation/broken_semaphore.py"),
    ("move_to_another_module", "hand-rolled-queue/broken_polling.py"),
    ("move_to_another_module", "wait-outside-loop/broken_tasks.py"),
}


def verdict(findings: list[Finding]) -> set[tuple[str, str]]:
    return {(finding.code, finding.level) for finding in findings}


@pytest.mark.parametrize("rewrite", REWRITES)
def test_a_rewritten_fixture_gets_the_same_findings(tmp_path: Path, rewrite: Rewrite) -> None:
    differences, compared = {}, 0
    for number, fixture in enumerate(FIXTURES):
        text = fixture.read_text()
        expected = verdict(lint_text(tmp_path / str(number), text))
        for seed in SEEDS:
            if files := rewrite(ast.parse(text), random.Random(seed)):
                compared += 1
                found = verdict(lint_files(tmp_path / f"{number}-{seed}", files))
                name = f"{fixture.parent.name}/{fixture.name}"
                is_known_miss = (rewrite.__name__, name) in KNOWN_MISSES and "error" not in dict(
                    found
                ).values()
                if found != expected and not is_known_miss:
                    differences[f"{name}, {number}-{seed}"] = (expected, found)
    assert compared > 50
    assert not differences, "\n".join(f"{name}: {change}" for name, change in differences.items())

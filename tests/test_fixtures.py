"""The proof of every rule: broken programs are flagged and fail as declared, and fixed ones do neither."""

import ast

import pytest

from qlint.catalogue import all_rules, fixtures_folder
from qlint.runtime.fixture import fixture_paths, read_fixture
from qlint.runtime.run_check import check_run

RULES_WITHOUT_FIXTURES = {"QL001"}
PROVED_RULES = [rule for rule in all_rules() if rule.code not in RULES_WITHOUT_FIXTURES]


def each_fixture(prefix):
    paths = sorted(fixtures_folder().glob(f"*/{prefix}_*.py"))
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.stem}")


def assert_confirmed(verdict):
    if verdict.result == "skipped":
        pytest.skip(verdict.details[0])
    assert verdict.result == "confirmed", "\n".join(verdict.details)


@each_fixture("broken")
def test_broken_is_flagged_at_the_marked_line(path):
    from qlint.runtime.lint_check import check_lint

    assert_confirmed(check_lint(read_fixture(path)))


@each_fixture("broken")
def test_broken_shows_its_symptom(path):
    assert_confirmed(check_run(read_fixture(path)))


@each_fixture("fixed")
def test_fixed_lints_clean(path):
    from qlint.runtime.lint_check import check_lint

    assert_confirmed(check_lint(read_fixture(path)))


@each_fixture("fixed")
def test_fixed_finishes_with_the_right_result(path):
    checks_its_result = any(isinstance(node, ast.Assert) for node in ast.walk(ast.parse(path.read_bytes())))
    assert checks_its_result
    assert_confirmed(check_run(read_fixture(path)))


def test_rules_and_pages_list_the_same_codes():
    from qlint.rules import load_rules

    implemented = {rule.code for rule in load_rules()} - RULES_WITHOUT_FIXTURES
    assert implemented == {rule.code for rule in PROVED_RULES}


def test_pages_and_fixtures_list_the_same_rules():
    folders = {path.parent.name for path in fixtures_folder().glob("*/*.py")}
    assert folders == {rule.name for rule in PROVED_RULES}


@pytest.mark.parametrize("rule", PROVED_RULES, ids=lambda rule: rule.code)
def test_fixtures_come_in_pairs_that_name_their_rule(rule):
    paths = fixture_paths(rule)
    assert paths
    for broken, fixed in zip(paths[::2], paths[1::2], strict=True):
        assert broken.name.startswith("broken_")
        assert fixed.name == broken.name.replace("broken_", "fixed_", 1)
        assert rule.code in dict(read_fixture(broken).flags)

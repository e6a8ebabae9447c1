import re
import subprocess
import sys
from pathlib import Path

import pytest

from qlint import catalogue
from qlint.catalogue import Rule, UnknownRule, all_rules, fixtures_folder, page, resolve

each_rule = pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.code)


def page_source(rule):
    return Path(catalogue.__file__).with_name("pages") / f"{rule.code}-{rule.name}.md"


def test_rules_are_listed_by_code_without_repeats():
    codes = [rule.code for rule in all_rules()]
    assert codes == sorted(set(codes))
    assert Rule("QL301", "too-few-sentinels") in all_rules()


@pytest.mark.parametrize("selector", ["QL301", "ql301", " QL301 ", "too-few-sentinels"])
def test_a_code_or_name_selects_one_rule(selector):
    assert resolve(selector) == {"QL301"}


def test_a_prefix_selects_a_family():
    assert {"QL201", "QL202"} <= resolve("QL2")
    assert "QL101" not in resolve("QL2")
    assert resolve("QL") == {rule.code for rule in all_rules()}


@pytest.mark.parametrize(
    ("selector", "advice"),
    [
        ("unbounded-queu", "QL401 (unbounded-queue)"),
        ("empty_then_get", "QL101 (empty-then-get)"),
        ("tie-breaker", "QL501"),
        ("Q301", "QL301"),
        ("zzz", "--list-rules"),
        ("", "--list-rules"),
    ],
)
def test_an_unknown_selector_suggests_the_nearest(selector, advice):
    with pytest.raises(UnknownRule, match=re.escape(advice)):
        resolve(selector)


def test_an_unknown_selector_is_echoed_as_text():
    with pytest.raises(UnknownRule) as raised:
        page("\x1b[2J")
    assert str(raised.value).isprintable()


@each_rule
def test_a_page_has_its_title_summary_and_sections(rule):
    text = page(rule.code)
    assert text.startswith(f"# {rule.code} {rule.name}\n\n")
    assert rule.summary.endswith(".")
    assert "\n" not in rule.summary
    assert {"What goes wrong", "Levels", "When it stays quiet"} <= set(re.findall(r"(?m)^## (.*)", text))


@each_rule
def test_a_page_shows_one_pair_of_programs_and_links_to_all(rule):
    source = page_source(rule)
    targets = re.findall(r"\]\(\.\./\.\./\.\./fixtures/(.*?)\)", source.read_text(encoding="utf-8"))
    programs = set((fixtures_folder() / rule.name).glob("*.py"))
    assert {fixtures_folder() / target for target in targets} == programs

    text = page(rule.code)
    shown = {path.name.split("_")[0] for path in programs if path.read_text(encoding="utf-8") in text}
    assert shown == ({"broken", "fixed"} if programs else set())
    assert "../" not in text


def test_resolving_a_rule_opens_no_page_and_imports_no_other_part():
    program = """
import sys
sys.addaudithook(lambda event, args: event == "open" and str(args[0]).endswith(".md") and print(args[0]))
from qlint.catalogue import resolve
resolve("QL1")
print([name for name in sys.modules if name.startswith(("qlint.", "libcst", "rich", "difflib"))])
"""
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert printed.stdout == "['qlint.catalogue']\n"

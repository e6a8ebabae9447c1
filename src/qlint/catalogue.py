"""The rules as a user meets them: codes, names and pages. Every run imports this, so it stays light."""

from __future__ import annotations

import os
import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pathlib import Path

# The patterns that stay visible where they do no harm, and that `--strict` bans.
HEADLINES = frozenset({"QL101", "QL201", "QL301", "QL401", "QL501"})
_PACKAGE = os.path.dirname(os.path.abspath(__file__))
_PAGES = os.path.join(_PACKAGE, "pages")
_FIXTURE_LINK = r"\[(?P<text>[^\]]+)\]\(\.\./\.\./\.\./fixtures/(?P<path>[^)]*)\)"


class UnknownRule(ValueError):
    """A selector matches no rule. The message suggests the nearest one."""


class Rule(NamedTuple):
    code: str
    name: str

    @property
    def summary(self) -> str:
        """The paragraph under the page's title, as one line of Markdown."""
        return " ".join(_read_page(self).split("\n\n")[1].split())


@cache
def all_rules() -> tuple[Rule, ...]:
    """Every rule that has a page, by code. A page is named `CODE-rule-name.md`."""
    stems = (name.removesuffix(".md") for name in sorted(os.listdir(_PAGES)) if name.endswith(".md"))
    return tuple(Rule(*stem.split("-", 1)) for stem in stems if stem.startswith("QL"))


def resolve(selector: str) -> frozenset[str]:
    """The codes that a code, a code prefix or a rule's name stands for, in any letter case."""
    wanted = selector.strip()
    codes = frozenset(
        rule.code
        for rule in all_rules()
        if wanted and (rule.code.startswith(wanted.upper()) or rule.name == wanted.lower())
    )
    if not codes:
        raise _unknown(selector)
    return codes


def page(code: str) -> str:
    """A rule's page as Markdown. A link to a fixture that has a line to itself becomes that program."""
    rule = next((rule for rule in all_rules() if rule.code == code), None)
    if rule is None:
        raise _unknown(code)
    inlined = re.sub(f"(?m)^{_FIXTURE_LINK}$", lambda link: _code_block(link["path"]), _read_page(rule))
    # The remaining links lead nowhere outside the repository.
    return re.sub(_FIXTURE_LINK, r"\g<text>", inlined)


def fixtures_folder() -> Path:
    """The folder of broken and fixed programs: inside an installed wheel, or at the top of a checkout."""
    from pathlib import Path

    shipped = Path(_PACKAGE, "fixtures")
    return shipped if shipped.is_dir() else Path(_PACKAGE).parent.parent / "fixtures"


def _read_page(rule: Rule) -> str:
    with open(os.path.join(_PAGES, f"{rule.code}-{rule.name}.md"), encoding="utf-8") as file:
        return file.read()


def _code_block(fixture: str) -> str:
    return f"```python\n{(fixtures_folder() / fixture).read_text(encoding='utf-8')}```"


def _unknown(selector: str) -> UnknownRule:
    from difflib import get_close_matches

    spellings = {spelling.lower(): rule for rule in all_rules() for spelling in rule}
    wanted = selector.strip().lower()
    containing = [spelling for spelling in spellings if len(wanted) > 2 and wanted in spelling]
    nearest = get_close_matches(wanted, containing or spellings, n=1, cutoff=0 if containing else 0.5)
    if not nearest:
        return UnknownRule(f"unknown rule {selector!r}; `qlint --list-rules` lists them")
    rule = spellings[nearest[0]]
    return UnknownRule(f"unknown rule {selector!r}; did you mean {rule.code} ({rule.name})?")

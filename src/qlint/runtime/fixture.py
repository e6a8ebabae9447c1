"""Finds the fixtures, and reads what their comments declare. docs/proof.md gives the syntax."""

from __future__ import annotations

import re
import tokenize
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from qlint.catalogue import Rule, fixtures_folder
from qlint.library import BY_PACKAGE

_DECLARATION = re.compile(r"(flagged|hangs|raises|fails|needs)(:|$| at exit$)")


class FixtureError(ValueError):
    """A fixture's declarations make no sense."""


class Hang(NamedTuple):
    line: int | None  # None for a hang at exit
    waiters: int = 1


class Raise(NamedTuple):
    line: int | None  # None for an exception that passes through no line of the program
    exception: str
    message: str | None = None


@dataclass
class Fixture:
    path: Path
    flags: list[tuple[str, int]] = field(default_factory=list)  # code and line
    hangs: list[Hang] = field(default_factory=list)
    raises: list[Raise] = field(default_factory=list)
    needs_python: tuple[int, int] | None = None
    needs_fork: bool = False
    needs_libraries: list[str] = field(default_factory=list)  # by the names that import them

    @property
    def is_broken(self) -> bool:
        return self.path.name.startswith("broken_")


def fixture_paths(rule: Rule) -> list[Path]:
    """Each broken program of a rule, followed by its fixed twin."""
    programs = (fixtures_folder() / rule.name).glob("*.py")
    return sorted(programs, key=lambda path: path.stem.split("_", 1)[::-1])


def read_fixture(path: Path) -> Fixture:
    fixture = Fixture(path.absolute())
    for text, line, is_after_code in _comments(path):
        if _DECLARATION.match(text) and not _declare(fixture, text, line if is_after_code else None):
            raise FixtureError(f"{path.name}:{line}: cannot read the declaration {text!r}")
    if fixture.is_broken and not (fixture.hangs or fixture.raises):
        raise FixtureError(f"{path.name}: a broken program must declare its symptom")
    if not fixture.is_broken and (fixture.hangs or fixture.raises or fixture.flags):
        raise FixtureError(f"{path.name}: only a broken program can declare a symptom or a finding")
    return fixture


def _comments(path: Path) -> Iterator[tuple[str, int, bool]]:
    with path.open("rb") as file:
        for token in tokenize.tokenize(file.readline):
            if token.type == tokenize.COMMENT:
                line, column = token.start
                for part in re.split(r"(?:^|\s)# ", token.string):
                    yield part.strip(), line, bool(token.line[:column].strip())


def _declare(fixture: Fixture, text: str, line: int | None) -> bool:
    if line and (match := re.fullmatch(r"flagged: (QL\d{3})", text)):
        fixture.flags.append((match[1], line))
    elif line and (match := re.fullmatch(r"hangs(?:: ([1-9]\d*) waiters)?", text)):
        fixture.hangs.append(Hang(line, int(match[1] or 1)))
    elif text == "hangs at exit":
        fixture.hangs.append(Hang(None))
    elif match := re.fullmatch(r"raises: (\w+)", text):
        fixture.raises.append(Raise(line, match[1]))
    elif line and (match := re.fullmatch(r"fails: (.+)", text)):
        fixture.raises.append(Raise(line, "AssertionError", match[1]))
    elif match := re.fullmatch(r"needs: Python (\d+)\.(\d+)", text):
        fixture.needs_python = (int(match[1]), int(match[2]))
    elif text == "needs: fork":
        fixture.needs_fork = True
    elif (match := re.fullmatch(r"needs: (\w+)", text)) and match[1] in BY_PACKAGE:
        fixture.needs_libraries.append(match[1])
    else:
        return False
    return True

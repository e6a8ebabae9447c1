"""The names that a stretch of code reads, writes and calls, found without parsing it.

An attribute has a leading dot. Each answer may say too much, and never too little, however the code is
laid out.
"""

from __future__ import annotations

import re
import unicodedata
from functools import cache, cached_property
from string import punctuation

_SEPARATORS = str.maketrans(dict.fromkeys(punctuation.replace("_", "").replace(".", ""), " "))
_LOOSE_DOT = re.compile(r"\.(?<!\.\.)(?<!\d\.)[\s\\]+")
_IMPORT = re.compile(r"(?:\bfrom\b(?:[\w. \t]|\\\n)+?)?\bimport\b((?:\s*\([^)]*|[^\n;\\]|\\\n)*)")
_FIRST_PARAMETER = re.compile(r"def\s+\w+\s*(?:\[[^\]]*\])?\s*\(\s*(\w+)")
_ANNOTATION = r":[^=\n]++"
# Targets, in which a round bracket can only group, up to the last `=` of the statement.
_ASSIGNMENT = re.compile(
    rf"(?:^|[;:])(?:(?:[\w., \t*)\[\]$]|(?<!\w)\()++(?:{_ANNOTATION})?[-+|&/%^]*+=(?!=))++", re.MULTILINE
)
_BINDING = re.compile(r"\b(?:as|def|class)[ \t]+(\w+|\([^)]*)|\bfor\b([\w., ()]+?)\bin\b|\b(\w++)[ \t]*:=")
_TARGET = re.compile(r"\.?\b\w++(?![ \t]*[.\[])")
_SPLIT_TARGETS = re.compile(r"^[ \t]*[)\]][ \t]*=(?!=)", re.MULTILINE)
_UPDATE = re.compile(r"(?:\.\w++|\])[ \t]*+(?:[-+*/|&]=|=(?!=)[^\n]*[-+*])")


class Uses:
    def __init__(self, code: str) -> None:
        """`code` has its strings and comments masked."""
        code = code if code.isascii() else unicodedata.normalize("NFKC", code)
        self._imported: list[str] = []
        if "import" in code:
            self._imported = _IMPORT.findall(code)
            code = _IMPORT.sub("", code)
        self._code = _LOOSE_DOT.sub(".", code)
        self.names = _names_in(self._code)

    @cached_property
    def writes(self) -> list[str]:
        """Once for each place that binds it. A star import binds "*"."""
        code = self._code
        if _SPLIT_TARGETS.search(code):
            return list(self.names)
        assigned = (re.sub(_ANNOTATION, "", match.lstrip(":;")) for match in _ASSIGNMENT.findall(code))
        bound = ("".join(match) for match in _BINDING.findall(code))
        star = ["*"] * any("*" in listed for listed in self._imported)
        return _TARGET.findall(",".join((*assigned, *bound, *self._imported))) + star

    @cached_property
    def updates(self) -> bool:
        """Whether it may work out a new value of something shared from the old one."""
        return not self.names.isdisjoint(("global", "nonlocal")) or bool(_UPDATE.search(self._code))

    def calls_with_no_data(self, attribute: str) -> bool:
        """Whether the method is called with options alone, as in `get(timeout=1)`."""
        return attribute in self.names and bool(_plain_call(attribute).search(self._code))

    def hands_on(self, attribute: str) -> bool:
        """Whether the method is taken as a value, as in `iter(jobs.get, None)`."""
        return attribute in self.names and bool(_reference(attribute).search(self._code))

    def reads_own(self, attribute: str) -> bool:
        """Whether a method reads it from its own object, or from a call's result such as `super()`."""
        return self._receiver + attribute in self._code or f"){attribute}" in self._code

    @cached_property
    def _receiver(self) -> str:
        first = _FIRST_PARAMETER.search(self._code)
        return first[1] if first else ""


def _names_in(code: str) -> frozenset[str]:
    return frozenset(code.translate(_SEPARATORS).replace(".", " .").split())


@cache
def _plain_call(attribute: str) -> re.Pattern[str]:
    return re.compile(rf"{re.escape(attribute)}[\s\\]*+[($]\s*+(?:[)*]|\w+\s*=(?!=)|True\b|False\b)")


@cache
def _reference(attribute: str) -> re.Pattern[str]:
    return re.compile(rf"{re.escape(attribute)}[ \t]*+[,)\]\n]")

"""The names that a stretch of code reads, writes and calls, found without parsing it.

An attribute has a leading dot. Each answer may say too much, and never too little, however the code is
laid out.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, cached_property
from string import punctuation

_SEPARATORS = punctuation.replace("_", "").replace(".", "").encode()
_AS_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))  # bytes translate several times faster
_LOOSE_DOT = re.compile(r"\.(?=[\s\\])(?<![.\d]\.)[\s\\]+")
_IMPORT = re.compile(r"import(?<!\wimport)\b((?:[ \t]*\([^)]*|[^\n;\\]++|\\\n)*+)")
_FROM = re.compile(r"from(?<!\wfrom)\b(?:[\w. \t]|\\\n)+?(?=\bimport\b)")
_FIRST_PARAMETER = re.compile(r"def\s+\w+\s*(?:\[[^\]]*\])?\s*\(\s*(\w+)")
_ANNOTATION = r":[^=\n]++"
# Targets, in which a round bracket can only group, up to the last `=` of the statement.
_ASSIGNMENT = re.compile(
    rf"(?:^|[;:])(?:(?:[\w., \t*)\[\]$]|(?<!\w)\()++(?:{_ANNOTATION})?[-+|&/%^]*+=(?!=))++", re.MULTILINE
)
_BINDING = re.compile(r"\b(?:as|def|class)[ \t]+(\w+|\([^)]*)|\bfor\b([\w., ()]+?)\bin\b|\b(\w++)[ \t]*:=")
_TARGET = re.compile(r"\.?\b\w++(?![ \t]*[.\[])")
_SUBMODULES = re.compile(r"\.\w+")
_LAST_WORD = re.compile(r"(\.?\b\w++)(?:\[[^\]]*\]|[()\s])*$")
_SPLIT_TARGETS = re.compile(r"^[ \t]*[)\]][ \t]*=(?!=)", re.MULTILINE)
_WRAPPED_VALUE = re.compile(r"=[ \t]*+[(\\]\s*+")
_FILLING = re.compile(r"(?<![\w.])(\w++)[\s\\]*+(?:\[|\.(?:append|add|insert|setdefault|update)\b)")
_UPDATE = re.compile(r"(?:\.\w++|\])[ \t]*+(?:[-+*/|&]=|=(?!=)[^\n]*[-+*])")
_WRITE_BACK = re.compile(r"(\.\w++|\])[ \t]*+=[\s(\\]*+\w++[ \t)]*+(?:;|$)", re.MULTILINE)


class Uses:
    def __init__(self, code: str) -> None:
        """`code` has its strings and comments masked."""
        code = code if code.isascii() else unicodedata.normalize("NFKC", code)
        self._imported: list[str] = []
        if "import" in code:
            pieces = _IMPORT.split(_FROM.sub("", code))
            code, self._imported = "".join(pieces[::2]), pieces[1::2]
        self._code = _LOOSE_DOT.sub(".", code)
        self.names = _names_in(self._code)

    @cached_property
    def attributes(self) -> frozenset[str]:
        """Those among the names, without their dot."""
        return frozenset([word[1:] for word in self.names if word[0] == "."])

    @cached_property
    def writes(self) -> list[str]:
        """Once for each place that binds it. A star import binds "*"."""
        code = self._code
        if _SPLIT_TARGETS.search(code):
            return list(self.names)
        assigned = (re.sub(_ANNOTATION, "", match.lstrip(":;")) for match in _ASSIGNMENT.findall(code))
        bound = ("".join(match) for match in _BINDING.findall(code))
        star = ["*"] * any("*" in listed for listed in self._imported)
        imported = (_SUBMODULES.sub("", listed) for listed in self._imported)  # `import a.b` binds `a`
        return _TARGET.findall(",".join((*assigned, *bound, *imported))) + star

    @cached_property
    def filled(self) -> list[str]:
        """The variables that it may add an element to."""
        return _FILLING.findall(self._code)

    @cached_property
    def updates(self) -> bool:
        """Whether it may work out a new value of something shared from the old one."""
        if not self.names.isdisjoint(("global", "nonlocal")) or _UPDATE.search(self._code):
            return True
        return any(
            self._code.find(store[1], 0, store.start()) >= 0 for store in _WRITE_BACK.finditer(self._code)
        )

    def calls_with_no_data(self, attribute: str) -> bool:
        """Whether the method is called with options alone, as in `get(timeout=1)`."""
        return attribute in self.names and bool(_plain_call(attribute).search(self._code))

    def calls_bare(self, attribute: str) -> bool:
        return attribute in self.names and bool(re.search(rf"\{attribute}[\s\\]*\(\s*\)", self._code))

    def hands_on(self, attribute: str) -> bool:
        """Whether it is taken as a value, as `.get` is in `iter(jobs.get, None)`."""
        return attribute in self.names and bool(_reference(attribute).search(self._code))

    def receivers(self, methods: tuple[str, ...]) -> set[str]:
        """What these methods are called on, short of lookups such as `get("key")` and `join(parts)`."""
        found: set[str] = set()
        for method in (method for method in methods if method in self.names):
            pattern = _any_use(method) if method not in (".get", ".join") else _plain_call(method)
            for match in (*pattern.finditer(self._code), *_reference(method).finditer(self._code)):
                found.update(
                    _LAST_WORD.findall(
                        self._code[self._code.rfind("\n", 0, match.start()) + 1 : match.start()]
                    )
                )
        return found

    def targets_of(self, words: Iterable[str]) -> list[str]:
        """What the lines that name one of these words assign to."""
        wanted = "|".join(map(re.escape, sorted(words)))
        if not wanted:
            return []
        lines = _WRAPPED_VALUE.sub("= ", self._code).split("\n")
        return Uses("\n".join(filter(re.compile(wanted).search, lines))).writes

    def reads_own(self, attribute: str) -> bool:
        """Whether a method reads it from its own object, or from a call's result such as `super()`."""
        return self._receiver + attribute in self._code or f"){attribute}" in self._code

    @cached_property
    def hands_on_own(self) -> bool:
        """Whether a method passes its own object to a call, or returns it."""
        parameters = _FIRST_PARAMETER.search(self._code)
        return bool(parameters and _reference(parameters[1]).search(self._code, parameters.end()))

    @cached_property
    def _receiver(self) -> str:
        first = _FIRST_PARAMETER.search(self._code)
        return first[1] if first else ""


def _names_in(code: str) -> frozenset[str]:
    spaced = code.encode("utf-8", "surrogatepass").translate(_AS_SPACES).replace(b".", b" .")
    return frozenset(spaced.decode("utf-8", "surrogatepass").split())


@cache
def _plain_call(attribute: str) -> re.Pattern[str]:
    return re.compile(rf"{re.escape(attribute)}[\s\\]*+[($]\s*+(?:[)*]|\w+\s*=(?!=)|True\b|False\b)")


@cache
def _any_use(attribute: str) -> re.Pattern[str]:
    return re.compile(rf"{re.escape(attribute)}\b")


@cache
def _reference(attribute: str) -> re.Pattern[str]:
    return re.compile(rf"{re.escape(attribute)}(?<!\w{re.escape(attribute.lstrip('.'))})[ \t]*+[,)\]}}\n]")

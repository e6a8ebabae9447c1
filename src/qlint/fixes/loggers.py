"""Finds the logger that a stretch of code would use."""

from __future__ import annotations

import re

import libcst as cst

from qlint.fixes import imports, shapes
from qlint.fixes.draft import Draft
from qlint.fixes.excerpt import walk
from qlint.syntax.module import Module

_IN_USE = re.compile(r"(?i)(?<![\w.])((?:self\.)?_*log(?:ger|ging)?)\.(?:debug|info|warning|exception)\(")
_MADE = re.compile(r"(?m)^(\w+) *(?::[^=\n]+)?= *(?:\w+\.)?getLogger\(")


def logger_at(draft: Draft, near: cst.CSTNode) -> str:
    """The function's, or else the module's, or else a new one."""
    module, function = draft.module, draft.function(near)
    span = draft.span(function or near)
    for name in _IN_USE.findall(module.code, span.start, span.stop):
        if not shapes.binds([function or near], cst.parse_expression(name)):
            return str(name)
    if _MADE not in module.memo:
        module.memo[_MADE] = _of_module(module)
    if match := module.memo[_MADE]:
        is_hidden = function and any(isinstance(n, cst.Name) and n.value == match[1] for n in walk(function))
        if not is_hidden and match.start() < span.start:
            return str(match[1])
    return f"{imports.spell(draft, 'logging', 'getLogger')}(__name__)"


def _of_module(module: Module) -> re.Match[str] | None:
    """Where it is made or imported."""
    used = dict.fromkeys(name for name in _IN_USE.findall(module.code) if "." not in name)
    imported = (
        re.search(rf"(?m)^from [\w.]+ import [\w, ]*\b({name})(?:,.*)? *$", module.code) for name in used
    )
    return _MADE.search(module.code) or next(filter(None, imported), None)

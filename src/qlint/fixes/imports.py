"""Finds a way to write a name from the standard library, and imports it where there is none."""

from __future__ import annotations

import re
import sys

import libcst as cst

from qlint.fixes import require, shapes
from qlint.fixes.draft import Draft
from qlint.syntax.module import Module
from qlint.syntax.nodes import Import, Imported, Item

_DOCSTRING = re.compile(r"\s*\w{0,2}\$+\s*")


def spell(draft: Draft, source: str, member: str) -> str:
    """Such as `queue.Empty` or `Empty`, by the module's own habit."""
    module = draft.module
    found = [(item, name) for item in _leading_imports(module) for name in _names(item)]
    for _, name in found:
        if name.module == source and name.member in (None, member) and not _is_shadowed(module, name):
            return name.bound if name.member else f"{name.bound}.{member}"

    is_free = draft.fresh_name(member) == member
    listed = [item for item, name in found if name.module == source and name.member and name.bound != "*"]
    if listed and is_free:
        _extend(draft, listed[0], member)
        return member
    if draft.fresh_name(source) == source:
        _add(draft, f"import {source}", (False, source))
        return f"{source}.{member}"
    require(is_free)
    _add(draft, f"from {source} import {member}", (True, source))
    return member


def end_of_imports(module: Module) -> int:
    """The first line, from 0, below the docstring and the imports that open the module."""
    opening = _leading_imports(module) or [
        item for item in module.items[:1] if _DOCSTRING.fullmatch(module.code[item.start : item.end])
    ]
    if opening:
        return line_after(module, opening[-1])
    # A `#!` line and a declared encoding must stay where they are.
    return next(number for number, text in enumerate(module.text.split("\n")) if not text.startswith("#"))


def line_after(module: Module, item: Item) -> int:
    return module.line(item.start + len(module.code[item.start : item.end].rstrip()) - 1)


def _leading_imports(module: Module) -> list[Item]:
    """The imports that come before any other code."""
    found = []
    for index, item in enumerate(module.items):
        text = module.code[item.start : item.end]
        if re.match(r"\s*(?:import|from)\b", text) and ";" not in text:
            found.append(item)
        elif index or not _DOCSTRING.fullmatch(text):
            break
    return found


def _names(item: Item) -> list[Imported]:
    return [name for node in item.code.body if isinstance(node, Import) for name in node.names]


def _is_shadowed(module: Module, name: Imported) -> bool:
    """Whether anything but its import may bind the name, as a parameter called `queue` does."""
    key = ("is shadowed", name.bound)
    if key not in module.memo:
        uses = r"\bfrom +[\w.]+|\bexcept\b(?:(?!\bas\b)[^:])*"
        bare = re.findall(rf"(?<![\w.]){name.bound}\b(?![.(])", re.sub(uses, "", module.code))
        module.memo[key] = len(bare) > 1 or bool(re.search(rf"\b(?:def|class) +{name.bound}\b", module.code))
    return bool(module.memo[key])


def _extend(draft: Draft, item: Item, member: str) -> None:
    statement = next(node for node in draft.nodes_around(item.start) if isinstance(node, cst.ImportFrom))
    assert not isinstance(statement.names, cst.ImportStar)
    names = list(statement.names)
    index = next((i for i, alias in enumerate(names) if shapes.code(alias.name) > member), len(names))
    # In a list with a name on each line, the new one gets a line as well.
    breaks = [part.whitespace_after for part in (statement.lpar,) if part]
    space = breaks[0] if breaks else None
    comma = cst.Comma(whitespace_after=cst.SimpleWhitespace(" "))
    if isinstance(space, cst.ParenthesizedWhitespace):
        bare = space.with_changes(first_line=cst.TrailingWhitespace(), empty_lines=())
        comma, index = cst.Comma(whitespace_after=bare), min(index, len(names) - 1)
    new = cst.ImportAlias(cst.Name(member), comma=comma if index < len(names) else cst.MaybeSentinel.DEFAULT)
    draft.replace(statement, statement.with_changes(names=[*names[:index], new, *names[index:]]))


def _add(draft: Draft, statement: str, rank: tuple[bool, str]) -> None:
    """Among the standard library's imports, where isort would put it."""
    module = draft.module
    ranked = [
        ((name.member is not None, name.module), item)
        for item in _leading_imports(module)
        for name in _names(item)[:1]
    ]
    future = [item for (_, source), item in ranked if source == "__future__"]
    others = [pair for pair in ranked if pair[1] not in future]
    earlier = [
        item for key, item in others if key <= rank and key[1].partition(".")[0] in sys.stdlib_module_names
    ]
    if earlier:
        draft.insert_lines(line_after(module, earlier[-1]), statement)
    elif others:
        draft.insert_lines(module.line(others[0][1].start) - 1, statement)
    else:
        add_below_imports(draft, statement)


def add_below_imports(draft: Draft, statement: str) -> None:
    """As a paragraph of its own."""
    number = end_of_imports(draft.module)
    lines = draft.module.text.split("\n")
    is_definition = lines[number].startswith(("def ", "async def ", "class ", "@"))
    above = [""] if number and not lines[number - 1].startswith("#") else []
    below = [""] * (1 + is_definition) if lines[number].strip() else []
    draft.insert_lines(number, *above, statement, *below)

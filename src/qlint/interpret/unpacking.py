"""The arguments that `*values` and `**values` pass."""

from __future__ import annotations

from qlint.interpret.containers import REST, copy
from qlint.interpret.run import Run
from qlint.model.resolve import resolve
from qlint.model.values import (
    ELEMENT,
    NONE,
    Arguments,
    Obj,
    Values,
    given,
    union,
)
from qlint.syntax import nodes as n


def spread(run: Run, values: Values, node: n.Node) -> Arguments:
    """The arguments that `*values` passes."""
    known = resolve(values, items=False, imports=False)
    if len(known) == 1 and isinstance(known[0], Obj):
        if known[0].items is not None and not _may_grow(known[0]):
            return given(*known[0].items)
        if known[0].kind == "arguments":
            return known[0].arguments
    return Arguments(rest=copy(run, "list", values, node).stored(ELEMENT) or run.unknown())


def _may_grow(made: Obj) -> bool:
    """An empty list in a field is filled by code that may have yet to be interpreted."""
    return made.kind != "tuple" and not made.items and made.home is not None


def spread_keywords(run: Run, values: Values) -> Arguments:
    """The arguments that `**values` passes."""
    keywords: dict[str, Values] = {}
    rest: Values = ()
    for atom in resolve(values, items=False, imports=False):
        if isinstance(atom, Obj) and atom.kind == "dict":
            keywords.update((key[0], held) for key, held in atom.fields.items() if isinstance(key, tuple))
            rest = union(rest, atom.fields.get(REST, ()))
        elif atom != NONE[0]:
            rest = union(rest, run.unknown())
    return Arguments((), keywords, rest)

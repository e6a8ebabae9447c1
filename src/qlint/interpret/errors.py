"""Names the classes of exceptions that are raised and caught."""

from __future__ import annotations

from qlint import library
from qlint.library import Lineage
from qlint.model.resolve import resolve
from qlint.model.scopes import Class
from qlint.model.values import (
    Atom,
    External,
    Obj,
    Unknown,
    Values,
)


def exception_lineage(atom: Atom) -> Lineage:
    cls = atom.cls if isinstance(atom, Obj) else atom
    if isinstance(cls, Class):
        inherited = [name for base in cls.foreign_bases for name in library.lineage(base)]
        return (*(known.name for known in cls.lineage), *inherited)
    if isinstance(atom, External):
        return library.lineage(atom.name)
    if isinstance(atom, Obj) and atom.kind == "error":
        return library.lineage(atom.name)
    return library.ANY_ERROR


def caught_names(values: Values) -> Lineage:
    found: list[str] = []
    for atom in resolve(values, imports=False):
        if isinstance(atom, Obj) and atom.items:
            found += (name for item in atom.items for name in caught_names(item))
        else:
            found.append(atom.name if isinstance(atom, External | Class | Unknown) and atom.name else "?")
    return tuple(found)

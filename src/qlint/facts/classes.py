"""What an object's own class supplies."""

from __future__ import annotations

from qlint.model.scopes import Class
from qlint.model.values import Atom, Obj


def class_of(atom: Atom) -> Class | None:
    return atom.cls if isinstance(atom, Obj) else None


def defines(atom: Atom, *methods: str) -> bool:
    """Whether its class, or a base that was read, has any of these."""
    cls = class_of(atom)
    return cls is not None and any(cls.stored(method) for method in methods)

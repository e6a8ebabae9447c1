"""Which locks an acquisition takes."""

from __future__ import annotations

from qlint.model.events import Op
from qlint.model.resolve import resolve
from qlint.model.values import Atom, Const, Obj, Unknown, Values, type_name, union

_LOCKS = ("lock", "condition", "semaphore")


def lock_identity(values: Values) -> Values:
    """The locks that acquiring these takes. A condition takes the lock that it was given."""
    found: Values = ()
    known = without_remakes(resolve(values, items=False, imports=False))
    # A field starts as None, and that stands for its lock only until one is made.
    for atom in [atom for atom in known if not isinstance(atom, Const)] or known:
        if isinstance(atom, Obj) and atom.kind == "semaphore" and not _is_binary(atom):
            continue
        inner = atom.arguments.get(0, "lock") if isinstance(atom, Obj) and atom.kind == "condition" else ()
        if isinstance(atom, Unknown) and atom.origin and not isinstance(atom.origin, Op):
            # `with counter.get_lock():` gives a new value each time, and the same lock.
            inner = getattr(atom.origin, "callee", ())
        found = union(found, tuple(lock for lock in inner if isinstance(lock, Obj | Unknown)) or (atom,))
    return found


def without_remakes(values: Values) -> Values:
    """Locks of one kind that take turns in a field, as after unpickling or a fork, count as the first."""
    if len(values) < 2:
        return values
    firsts: dict[object, Atom] = {}
    for atom in values:
        is_kept_in_field = isinstance(atom, Obj) and atom.kind in _LOCKS and atom.home and not atom.is_listed
        firsts.setdefault(
            (atom.home, type_name(atom)) if is_kept_in_field and isinstance(atom, Obj) else atom, atom
        )
    return tuple(firsts.values())


def _is_binary(semaphore: Obj) -> bool:
    return all(getattr(atom, "value", None) == 1 for atom in semaphore.arguments.get(0, "value"))


def is_reentrant(lock: Obj) -> bool:
    """A condition that is given no lock makes a reentrant one, except in asyncio."""
    return type_name(lock).endswith("RLock") or (lock.kind == "condition" and not is_for_tasks(lock))


def is_for_tasks(lock: Obj) -> bool:
    return type_name(lock).startswith("asyncio.")

"""Marks the values that leave the code being read."""

from __future__ import annotations

from collections.abc import Iterable

from qlint.interpret.run import Run
from qlint.model.events import Op
from qlint.model.gaps import Cause, Gap
from qlint.model.resolve import contents
from qlint.model.values import (
    CONTAINERS,
    Atom,
    Holder,
    Obj,
    Unknown,
    objects,
)


def hand_on(values: Iterable[Atom]) -> None:
    for atom in values:
        if isinstance(atom, Unknown) and isinstance(atom.origin, Op):
            atom.origin.is_handed_on = True


def let_out(run: Run, values: Iterable[Atom]) -> None:
    """Note that unread code gets hold of these values, and of what a container of them holds."""
    atoms = list(values)
    for atom in atoms + contents(objects(atoms, *CONTAINERS), 2):
        if isinstance(atom, Holder) and run.may_change(atom):
            if isinstance(atom, Obj) and atom.cls and not atom.escaped:
                public = (values for key, values in atom.fields.items() if not str(key).startswith("_"))
                publish(run, (held for values in public for held in values))
            atom.escaped = True


def publish(run: Run, values: Iterable[Atom]) -> None:
    """Note that unread code can reach the queues among these by name."""
    for queue in filter(run.may_change, objects(values, "queue")):
        if Gap(Cause.PUBLIC) not in queue.gaps:
            queue.gaps += (Gap(Cause.PUBLIC),)
